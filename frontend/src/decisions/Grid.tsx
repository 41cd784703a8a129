import { Plus, X } from "lucide-react";
import { memo, useCallback, useEffect, useRef, type ClipboardEvent, type KeyboardEvent } from "react";
import type { Value } from "../api/json";
import { bare, slot } from "../fields/formula/template";
import { useDraft } from "../fields/useDraft";
import { ValueButton } from "../fields/values/ValueButton";
import { t } from "../i18n";
import { Button, IconButton, Input } from "../kit";
import {
  blankRow,
  catchAllRow,
  readCopied,
  readTableCell,
  showTableCell,
  withCells,
  withColumn,
  withoutColumn,
  type Place,
  type Table,
} from "./table";

interface Props {
  table: Table;
  /** `typedAt` tells keystrokes in one box from other edits, for undo. */
  onChange: (table: Table, typedAt?: string) => void;
  current?: number;
  onCurrent: (row: number) => void;
}

function placeOf(target: EventTarget): Place | undefined {
  const { row, column } = (target as HTMLElement).dataset;
  return row === undefined ? undefined : { row: Number(row), column: Number(column) };
}

/** Works as a spreadsheet does: arrows and Enter move, blocks paste, and there is always an empty row to go on in. */
export function Grid({ table, onChange, current, onCurrent }: Props) {
  const { when, then, rows } = table;
  const catchAll = catchAllRow(table);
  // Rows are drawn again only when they change, so typing in a long table stays quick.
  const latest = useRef({ table, onChange });
  useEffect(() => void (latest.current = { table, onChange }));
  const type = useCallback((place: Place, cell: Value) => {
    latest.current.onChange(withCells(latest.current.table, place, [[cell]]), `${place.row} ${place.column}`);
  }, []);

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    const place = placeOf(event.target);
    if (!place || event.nativeEvent.isComposing) return;
    const { row, column } = place;
    if (event.key === "d" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      return row > 0 && onChange(withCells(table, place, [[rows[row - 1]![column]!]]));
    }
    const [down, right] = stepFor(event);
    const next = event.currentTarget.querySelector<HTMLInputElement>(
      `[data-row="${row + down}"][data-column="${column + right}"]`,
    );
    if (!next || next === event.target) return;
    event.preventDefault();
    next.focus();
    next.select();
  }

  function onPaste(event: ClipboardEvent) {
    const [place, text] = [placeOf(event.target), event.clipboardData.getData("text/plain")];
    if (!place || !/[\t\n]/.test(text)) return;
    event.preventDefault();
    const read = (typed: string, at: number) => readTableCell(typed.trim(), place.column + at >= when.length);
    onChange(
      withCells(
        table,
        place,
        readCopied(text).map((cells) => cells.map(read)),
      ),
    );
  }

  return (
    <div className="decision-grid">
      <table aria-label={t("Rules")}>
        <Headings table={table} onChange={onChange} />
        <tbody onKeyDown={onKeyDown} onPaste={onPaste} onFocus={({ target }) => onCurrent(placeOf(target)!.row)}>
          {[...rows, blankRow(table)].map((cells, row) => (
            <Row
              key={row}
              row={row}
              cells={cells}
              conditions={when.length}
              state={row === rows.length ? "new" : catchAll !== undefined && row > catchAll ? "unreached" : undefined}
              isCurrent={row === current}
              onType={type}
            />
          ))}
        </tbody>
      </table>
      {when.length + then.length === 0 && <p className="muted">{t("Add a condition and a result to begin.")}</p>}
    </div>
  );
}

/** Rows down and columns right. Sideways, an arrow leaves the box only from its end, or when all of it is selected. */
function stepFor({ key, shiftKey, target }: KeyboardEvent): [number, number] {
  const { selectionStart: start, selectionEnd: end, value } = target as HTMLInputElement;
  if (key === "Enter") return [shiftKey ? -1 : 1, 0];
  if (shiftKey) return [0, 0];
  if (key === "ArrowDown" || key === "ArrowUp") return [key === "ArrowUp" ? -1 : 1, 0];
  const isWhole = start === 0 && end === value.length;
  if (key === "ArrowLeft" && (isWhole || end === 0)) return [0, -1];
  return [0, key === "ArrowRight" && (isWhole || start === value.length) ? 1 : 0];
}

function Headings({ table, onChange }: Pick<Props, "table" | "onChange">) {
  const { when, then } = table;
  const side = (name: "when" | "then", title: string, adding: string) => (
    <th scope="colgroup" colSpan={table[name].length || 1} data-side={name}>
      <div className="row">
        {title}
        <Button
          className="push"
          variant="quiet"
          size="small"
          icon={Plus}
          onClick={() => onChange(withColumn(table, name))}
        >
          {adding}
        </Button>
      </div>
    </th>
  );
  const remover = (column: number, count: number) =>
    count > 1 && (
      <IconButton
        icon={X}
        size="small"
        busy={false}
        label={t("Remove column {number}", { number: column + 1 })}
        onClick={() => onChange(withoutColumn(table, column))}
      />
    );
  return (
    <thead>
      <tr>
        <td rowSpan={2} />
        {side("when", t("When"), t("Condition"))}
        {side("then", t("Then"), t("Result"))}
      </tr>
      <tr>
        {when.map((source, at) => (
          <th key={at} scope="col" data-side="when">
            <div className="row">
              <ValueButton
                label={t("Column {number}", { number: at + 1 })}
                value={bare(source)}
                onChange={(formula) => onChange({ ...table, when: when.with(at, formula && slot(formula)) })}
              />
              {remover(at, when.length)}
            </div>
          </th>
        ))}
        {then.map((name, at) => (
          <th key={at} scope="col" data-side="then">
            <div className="row">
              <span className="visually-hidden">{name || t("Result")}</span>
              <Input
                aria-label={t("Name of result {number}", { number: at + 1 })}
                placeholder={t("Name, such as Approver")}
                value={name}
                onChange={({ target }) => onChange({ ...table, then: then.with(at, target.value) }, `name ${at}`)}
              />
              {remover(when.length + at, then.length)}
            </div>
          </th>
        ))}
      </tr>
    </thead>
  );
}

interface RowProps {
  row: number;
  cells: Value[];
  conditions: number;
  state?: "new" | "unreached";
  isCurrent: boolean;
  onType: (place: Place, cell: Value) => void;
}

const Row = memo(function Row({ row, cells, conditions, state, isCurrent, onType }: RowProps) {
  return (
    <tr data-state={state} aria-current={isCurrent || undefined}>
      <th scope="row">{row + 1}</th>
      {cells.map((cell, column) => (
        <td key={column} data-side={column < conditions ? "when" : "then"}>
          <Cell
            place={{ row, column }}
            cell={cell}
            isResult={column >= conditions}
            placeholder={column < conditions && state !== "new" ? t("any") : undefined}
            onType={onType}
          />
        </td>
      ))}
    </tr>
  );
});

type CellProps = Pick<RowProps, "onType"> & { place: Place; cell: Value; isResult: boolean; placeholder?: string };

function Cell({ place, cell, isResult, placeholder, onType }: CellProps) {
  const { draft, edit, settle } = useDraft(cell, (typed) => onType(place, typed), {
    show: showTableCell,
    read: (typed) => readTableCell(typed, isResult),
  });
  return (
    <input
      aria-label={t("Row {row}, column {column}", { row: place.row + 1, column: place.column + 1 })}
      data-row={place.row}
      data-column={place.column}
      autoComplete="off"
      placeholder={placeholder}
      value={draft}
      onChange={({ target }) => edit(target.value)}
      onBlur={settle}
    />
  );
}
