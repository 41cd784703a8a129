import { useLayoutEffect, useRef, type ReactNode } from "react";
import { t } from "../i18n";
import "./page.css";

interface TableProps {
  label: string;
  /** On a phone each row becomes a card, whose cells carry their headings. */
  stacks?: boolean;
  /** A table's own `thead` and `tbody`. */
  children: ReactNode;
}

function labelCells(table: HTMLTableElement | null) {
  const [head, ...rows] = table?.rows ?? [];
  const headings = [...(head?.cells ?? [])].map((cell) =>
    cell.querySelector(".visually-hidden") ? "" : cell.textContent,
  );
  for (const cell of rows.flatMap((row) => [...row.cells])) cell.dataset.heading = headings[cell.cellIndex];
}

export function Table({ label, stacks, children }: TableProps) {
  const table = useRef<HTMLTableElement>(null);
  useLayoutEffect(() => {
    if (stacks) labelCells(table.current);
  });
  return (
    <div className="table" data-stacks={stacks || undefined}>
      <table ref={table} aria-label={label}>
        {children}
      </table>
    </div>
  );
}

/** The heading of a column of buttons. */
export function ActionsHeader() {
  return (
    <th>
      <span className="visually-hidden">{t("Actions")}</span>
    </th>
  );
}
