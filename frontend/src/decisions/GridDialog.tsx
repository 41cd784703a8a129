import { ArrowDown, ArrowUp, BetweenHorizontalStart, Copy, Trash2, Undo2, type LucideIcon } from "lucide-react";
import { useState, type KeyboardEvent } from "react";
import type { Value } from "../api/json";
import { t } from "../i18n";
import { Button, copyText, Dialog, IconButton, Notice, Select } from "../kit";
import { Grid } from "./Grid";
import { blankRow, catchAllRow, writeCopied, type Table } from "./table";

interface Props {
  table: Table;
  error?: string;
  onChange: (table: Table) => void;
  onClose: () => void;
}

export function GridDialog({ table, error, onChange, onClose }: Props) {
  const [past, setPast] = useState<{ table: Table; typedAt?: string }[]>([]);
  const [current, setCurrent] = useState(0);
  const { rows } = table;
  const catchAll = catchAllRow(table);

  function change(changed: Table, typedAt?: string) {
    if (!typedAt || past.at(-1)?.typedAt !== typedAt) setPast([...past, { table, typedAt }]);
    onChange(changed);
  }

  function undo() {
    if (past.length) onChange(past.at(-1)!.table);
    setPast(past.slice(0, -1));
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "z" || !(event.ctrlKey || event.metaKey) || event.shiftKey) return;
    event.preventDefault();
    undo();
  }

  const tool = (icon: LucideIcon, label: string, to: number, edit: (row: Value[]) => Value[][]) => (
    <IconButton
      icon={icon}
      label={label}
      busy={icon === Trash2 ? false : undefined}
      disabled={current >= rows.length || to < 0 || to >= rows.length}
      onClick={() => {
        change({ ...table, rows: edit(rows[current]!) });
        setCurrent(to);
      }}
    />
  );
  const moved = (to: number) => (row: Value[]) => rows.toSpliced(current, 1).toSpliced(to, 0, row);

  return (
    <Dialog
      open
      wide
      onOpenChange={onClose}
      title={t("Decision table")}
      description={t("A row holds when all its conditions do. Type, or paste cells from a spreadsheet.")}
      footer={
        <Button variant="primary" onClick={onClose}>
          {t("Done")}
        </Button>
      }
    >
      <div className="stack decision-editor" onKeyDown={onKeyDown}>
        <div className="row decision-tools">
          <Select
            aria-label={t("Which rows count")}
            value={table.pick ?? "first"}
            options={[
              { value: "first", label: t("The first row that holds decides") },
              { value: "only", label: t("Exactly one row must hold") },
              { value: "all", label: t("Every row that holds counts") },
            ]}
            onChange={(pick) => change({ ...table, pick })}
          />
          <span className="push" />
          {tool(ArrowUp, t("Move the row up"), current - 1, moved(current - 1))}
          {tool(ArrowDown, t("Move the row down"), current + 1, moved(current + 1))}
          {tool(BetweenHorizontalStart, t("Insert a row above"), current, () =>
            rows.toSpliced(current, 0, blankRow(table)),
          )}
          {tool(Trash2, t("Delete the row"), current, () => rows.toSpliced(current, 1))}
          <IconButton icon={Copy} label={t("Copy all rows")} onClick={() => copyText(writeCopied(table))} />
          <IconButton icon={Undo2} label={t("Undo")} disabled={!past.length} onClick={undo} />
        </div>
        <Grid table={table} onChange={change} current={current} onCurrent={setCurrent} />
        {error && rows.length > 0 && <Notice tone="bad">{error}</Notice>}
        {catchAll !== undefined && catchAll < rows.length - 1 && (
          <Notice tone="warn">
            {t("Row {number} takes anything, so the rows below it are never reached.", { number: catchAll + 1 })}
          </Notice>
        )}
        <Examples />
      </div>
    </Dialog>
  );
}

function Examples() {
  const examples = [
    ["> 5,000", t("over")],
    ["<= 2027-06-30", t("on or before")],
    ["100 to 500", t("both ends count")],
    ["EU, UK", t("one of these")],
    ["not EU", t("anything else")],
    ["contains urgent", t("part of a text")],
    ["empty", t("no value")],
  ];
  return (
    <ul className="decision-examples" aria-label={t("Ways to write a condition")}>
      {examples.map(([written, meaning]) => (
        <li key={written}>
          <kbd>{written}</kbd> <small>{meaning}</small>
        </li>
      ))}
    </ul>
  );
}
