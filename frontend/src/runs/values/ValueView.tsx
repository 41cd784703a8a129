/** Any value as tables. */
import { createContext, use, useState, type MouseEvent, type ReactNode } from "react";
import { isFile } from "../../files/file";
import { FileLink } from "../../files/FilePreview";
import { t } from "../../i18n";
import { Aside, isFields, type Fields, type Logged } from "../playback/entries";
import { Pager } from "./Pager";
import { StoredValue } from "./StoredValue";
import { inWords, rowsOf, type Row } from "./words";
import "./values.css";

export const PAGE_SIZE = 20;
const MOST_COLUMNS = 8;
const MOST_ROWS_UNFOLDED = 5;
const PROSE = 80;
const LONG_TEXT = 400;

export type Labels = (name: string) => string;

/** Where a row's value came from: links that stand beside it, and what a click on the value itself does. */
export interface Lead {
  links: ReactNode;
  follow?: () => void;
}

export interface RowOptions {
  labels?: Labels;
  leads?: (name: string) => Lead | undefined;
}

const InsideFold = createContext(false);

/** The run that values set aside belong to. */
export const RunIdContext = createContext(0);

const isNested = (value: Logged | undefined) =>
  value instanceof Aside || Array.isArray(value) || (isFields(value) && !isFile(value));

export function ValueView({ value, ...options }: RowOptions & { value: Logged | undefined }) {
  if (value instanceof Aside) return <StoredValue key={[value.digest, ...value.path].join()} aside={value} />;
  const rows = rowsOf(value);
  if (rows.length > 0) return <PagedRows rows={rows} {...options} />;
  return (
    <div className="value-box value-alone">
      <Words value={value} />
    </div>
  );
}

function PagedRows({ rows, ...options }: RowOptions & { rows: Row[] }) {
  const [wanted, setOffset] = useState(0);
  const offset = wanted < rows.length ? wanted : 0;
  return (
    <div className="value-box">
      <Rows rows={rows.slice(offset, offset + PAGE_SIZE)} {...options} />
      <Pager offset={offset} size={PAGE_SIZE} total={rows.length} onChange={setOffset} />
    </div>
  );
}

export function Rows({ rows, labels, leads }: RowOptions & { rows: Row[] }) {
  const columns = columnsOf(rows);
  if (columns) return <Sheet rows={rows} columns={columns} />;
  return (
    <dl className="value-rows">
      {rows.map(([key, value], index) => {
        const lead = typeof key === "number" ? undefined : leads?.(key);
        const follow = isNested(value) ? undefined : lead?.follow;
        const isProse = typeof key === "string" && typeof value === "string" && value.length > PROSE;
        return (
          <div key={key} data-item={typeof key === "number" || undefined} data-prose={isProse || undefined}>
            {typeof key === "number" ? <dt>{key + 1}</dt> : <dt title={key}>{labels?.(key) ?? key}</dt>}
            <dd data-leads={follow && true} onClick={(event) => isPlainClick(event) && follow?.()}>
              <Cell value={value} eager={index === rows.length - 1} />
            </dd>
            {lead && <dd className="value-origins">{lead.links}</dd>}
          </div>
        );
      })}
    </dl>
  );
}

/** Not one that selects text, or that presses a button in the cell. */
function isPlainClick({ target }: MouseEvent): boolean {
  return !(target as Element).closest("a, button, [role=dialog]") && !getSelection()?.toString();
}

/** A list of flat records reads best as a spreadsheet. */
function columnsOf(rows: Row[]): string[] | undefined {
  const flat = rows.every(
    ([key, value]) =>
      typeof key === "number" && isFields(value) && !isFile(value) && !Object.values(value).some(isNested),
  );
  const columns = flat ? [...new Set(rows.flatMap(([, value]) => Object.keys(value as Fields)))] : [];
  return columns.length > 0 && columns.length <= MOST_COLUMNS ? columns : undefined;
}

function Sheet({ rows, columns }: { rows: Row[]; columns: string[] }) {
  return (
    <div className="value-sheet" tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th>#</th>
            {columns.map((column) => (
              <th key={column}>{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([index, fields]) => (
            <tr key={index}>
              <th scope="row">{Number(index) + 1}</th>
              {columns.map((column) => (
                <td key={column}>
                  {Object.hasOwn(fields as Fields, column) && <Words value={(fields as Fields)[column]} />}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** An `eager` cell opens a small value unasked. Only a table's last is, since it pushes no other row out of sight. */
export function Cell({ value, eager = false }: { value: Logged | undefined; eager?: boolean }) {
  const size = rowsOf(value).length;
  const deep = use(InsideFold);
  if (size === 0 && !(value instanceof Aside)) return <Words value={value} />;
  return (
    <Fold summary={inWords(value)} unfolded={eager && !deep && size > 0 && size <= MOST_ROWS_UNFOLDED}>
      <ValueView value={value} />
    </Fold>
  );
}

/** Its content is not drawn, or fetched, until it is opened. */
export function Fold({
  summary,
  unfolded = false,
  children,
}: {
  summary: ReactNode;
  unfolded?: boolean;
  children: ReactNode;
}) {
  const [open, setOpen] = useState(unfolded);
  return (
    <details className="value-fold" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      <InsideFold value>{open && children}</InsideFold>
    </details>
  );
}

function Words({ value }: { value: Logged | undefined }) {
  const [whole, setWhole] = useState(false);
  if (isFile(value)) return <FileLink file={value} />;
  const words = inWords(value);
  const blank = value === null || value === undefined || value === "" || isNested(value);
  if (whole || words.length <= LONG_TEXT) return <span className={blank ? "muted" : undefined}>{words}</span>;
  return (
    <span>
      {words.slice(0, LONG_TEXT)}…{" "}
      <button className="text-button" onClick={() => setWhole(true)}>
        {t("Show all")}
      </button>
    </span>
  );
}
