import type { ReactNode } from "react";
import type { Field } from "../../api/flow";
import { isObject, type Value, type ValueObject } from "../../api/json";
import { t } from "../../i18n";
import { AddButton, MoveButtons, RemoveButton } from "./entries";
import { withChanges } from "./withChanges";

interface Props {
  field: Field;
  value: ValueObject[];
  onChange: (rows: ValueObject[] | undefined) => void;
  /** The editor of one cell. */
  cell: (column: Field, at: number, onChange: (value: Value | undefined) => void) => ReactNode;
}

export function areRows(value: Value): value is ValueObject[] {
  return Array.isArray(value) && value.every(isObject);
}

/** A list of records, each a card with a setting for each of the field's columns. */
export function Rows({ field, value: rows, onChange, cell }: Props) {
  return (
    <div className="entries" role="group" aria-label={t(field.label)}>
      {rows.map((row, at) => {
        const name = t("Row {number}", { number: at + 1 });
        return (
          <div key={at} className="declared-input setting-row" role="group" aria-label={name}>
            {field.columns.map((column) =>
              cell(column, at, (value) => onChange(rows.with(at, withChanges(row, { [column.name]: value })))),
            )}
            <div className="row declared-input-tools">
              <span className="push" />
              <MoveButtons list={rows} at={at} onMove={onChange} />
              <RemoveButton name={name} onClick={() => onChange(rows.length > 1 ? rows.toSpliced(at, 1) : undefined)} />
            </div>
          </div>
        );
      })}
      <AddButton onClick={() => onChange([...rows, {}])}>{rows.length ? t("Add another") : t("Add one")}</AddButton>
    </div>
  );
}
