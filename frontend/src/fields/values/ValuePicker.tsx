import { Command } from "cmdk";
import { ArrowLeft, ChevronRight, Search, SquareFunction } from "lucide-react";
import { useRef, useState, type KeyboardEvent } from "react";
import { t } from "../../i18n";
import { writePath } from "../formula/path";
import { KIND_ICONS } from "./kinds";
import { valueLabel } from "./labels";
import type { Offer } from "./offers";
import { runOf } from "./PreviewNote";
import { useScope } from "./scope";
import { canOpen, rowsFor, rowsWithin, type Row } from "./search";
import "./picker.css";

interface Props {
  onPick: (formula: string) => void;
  /** Leave it out where a formula is being written already. */
  onWriteFormula?: () => void;
}

/** The values in sight. The right arrow opens one to show its fields, and the left goes back. */
export function ValuePicker({ onPick, onWriteFormula }: Props) {
  const { groups, samples } = useScope();
  const [search, setSearch] = useState("");
  const [opened, setOpened] = useState<Offer[]>([]);
  const [highlighted, setHighlighted] = useState("");
  const input = useRef<HTMLInputElement>(null);
  const parent = opened.at(-1);
  const shown = parent ? rowsWithin(parent, search) : rowsFor(groups, search);
  const valueOf = (row: Row, group: number) => `${group} ${writePath(row.path)}`;
  const opens = (row: Row) => canOpen(row) && row.path !== parent?.path;

  function goTo(trail: Offer[]) {
    setOpened(trail);
    setSearch("");
    setHighlighted(trail.length ? valueOf(trail.at(-1)!, 0) : "");
    input.current?.focus();
  }

  function onKeyDown({ key, currentTarget, nativeEvent }: KeyboardEvent<HTMLInputElement>) {
    if (nativeEvent.isComposing) return;
    const row = shown.flatMap(({ rows }, group) => rows.filter((each) => valueOf(each, group) === highlighted))[0];
    if (key === "ArrowRight" && currentTarget.selectionStart === search.length && row && opens(row)) {
      goTo([...opened, row]);
    }
    if (key === "ArrowLeft" && !search && parent) goTo(opened.slice(0, -1));
  }

  const prompt = parent ? t("Find or name a field") : t("Find a value");
  return (
    <Command
      className="value-picker"
      label={prompt}
      shouldFilter={false}
      value={highlighted}
      onValueChange={setHighlighted}
      vimBindings={false}
    >
      <div className="value-picker-search">
        {parent ? (
          <button
            type="button"
            aria-label={t("Back")}
            onClick={() => goTo(opened.slice(0, -1))}
            onKeyDown={(event) => event.stopPropagation()}
          >
            <ArrowLeft />
          </button>
        ) : (
          <Search />
        )}
        <Command.Input
          ref={input}
          autoFocus
          placeholder={prompt}
          value={search}
          onValueChange={setSearch}
          onKeyDown={onKeyDown}
        />
      </div>
      <Command.List label={t("Values")}>
        {shown.map(({ title, rows }, group) => (
          <Command.Group
            key={group}
            value={String(group)}
            heading={<Heading title={title} aboveSamples={group === 0 && !!samples} />}
          >
            {rows.map((row) => (
              <Command.Item
                key={valueOf(row, group)}
                value={valueOf(row, group)}
                data-indented={row.indented}
                onSelect={() => onPick(writePath(row.path))}
              >
                <RowContent row={row} onOpen={opens(row) ? () => goTo([...opened, row]) : undefined} />
              </Command.Item>
            ))}
          </Command.Group>
        ))}
        {onWriteFormula && (
          <Command.Item className="value-picker-formula" value="formula" onSelect={onWriteFormula}>
            <SquareFunction />
            {t("Write a formula")}
          </Command.Item>
        )}
      </Command.List>
      {!samples && (
        <small className="value-picker-hint">
          {t("After a test run, real values and their fields show here. Until then, type a field's name.")}
        </small>
      )}
    </Command>
  );
}

function Heading({ title, aboveSamples }: { title: string; aboveSamples: boolean }) {
  const { samples } = useScope();
  return (
    <>
      <span className="truncate">{title}</span>
      {aboveSamples && <span className="push">{t("In {run}", { run: runOf(samples) })}</span>}
    </>
  );
}

function RowContent({ row, onOpen }: { row: Row; onOpen?: () => void }) {
  const Icon = KIND_ICONS[row.kind];
  const isCount = Array.isArray(row.sample) || row.path.at(-1) === "length";
  const sample = useScope().samples?.shortened && isCount ? undefined : row.sample;
  return (
    <>
      <Icon />
      <span className="truncate">{row.label}</span>
      <small className="value-picker-sample truncate">{sample !== undefined && valueLabel(sample)}</small>
      {onOpen && (
        <span
          className="value-picker-open"
          title={t("Show its fields")}
          aria-hidden
          onClick={(event) => {
            event.stopPropagation();
            onOpen();
          }}
        >
          <ChevronRight />
        </span>
      )}
    </>
  );
}
