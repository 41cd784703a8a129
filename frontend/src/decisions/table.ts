/** A decision table as a node's settings hold it, and the edits that its grid makes. */
import { isObject, stringifyJson, type Value } from "../api/json";
import { readNumber, showCell } from "../fields/formula/typed";
import { t } from "../i18n";

export type Pick = "first" | "only" | "all";

/** Each row has a cell for each of `when`, then for each of `then`. */
export type Table = { when: string[]; then: string[]; rows: Value[][]; pick?: Pick };

export interface Place {
  row: number;
  column: number;
}

export const NEW_TABLE: Table = { when: [""], then: [""], rows: [] };

const isText = (value: Value) => typeof value === "string";

export function asTable(value: Value | undefined): Table | undefined {
  if (!isObject(value)) return undefined;
  const { when = [], then = [], rows = [] } = value;
  if (!Array.isArray(when) || !Array.isArray(then) || !Array.isArray(rows)) return undefined;
  const fits = (row: Value) => Array.isArray(row) && row.length === when.length + then.length;
  return [...when, ...then].every(isText) && rows.every(fits) ? ({ ...value, when, then, rows } as Table) : undefined;
}

const widthOf = ({ when, then }: Table) => when.length + then.length;
export const blankRow = (table: Table): Value[] => Array<Value>(widthOf(table)).fill("");
const isBlank = (cells: Value[]) => cells.every((cell) => cell === "" || cell === null);

/** The first row that takes anything: unless all rows count, those below it are never reached. */
export function catchAllRow({ when, rows, pick = "first" }: Table): number | undefined {
  const at = rows.findIndex((cells) => !isBlank(cells) && isBlank(cells.slice(0, when.length)));
  return at >= 0 && pick === "first" ? at : undefined;
}

export function showTableCell(cell: Value): string {
  if (typeof cell === "boolean") return cell ? t("yes") : t("no");
  return Array.isArray(cell) || isObject(cell) ? stringifyJson(cell) : showCell(cell);
}

/** A condition stays as typed. A result is read as a spreadsheet would, but "NO" may be Norway. */
export function readTableCell(typed: string, isResult: boolean): Value {
  if (!isResult) return typed;
  if (/^([Yy]es|true|TRUE|是)$/.test(typed)) return true;
  return /^([Nn]o|false|FALSE|否)$/.test(typed) ? false : (readNumber(typed) ?? typed);
}

/** Puts a block of cells with its corner at a place. Rows and result columns are added as needed. */
export function withCells(before: Table, { row, column }: Place, block: Value[][]): Table {
  let table = before;
  const width = column + Math.max(...block.map((cells) => cells.length));
  while (widthOf(table) < width) table = withColumn(table, "then");
  const rows = [...table.rows];
  while (rows.length < row + block.length) rows.push(blankRow(table));
  block.forEach((cells, at) => (rows[row + at] = rows[row + at]!.toSpliced(column, cells.length, ...cells)));
  return { ...table, rows: rows.slice(0, rows.findLastIndex((cells) => !isBlank(cells)) + 1) };
}

export function withColumn(table: Table, side: "when" | "then"): Table {
  const at = side === "when" ? table.when.length : widthOf(table);
  return { ...table, [side]: [...table[side], ""], rows: table.rows.map((cells) => cells.toSpliced(at, 0, "")) };
}

export function withoutColumn(table: Table, column: number): Table {
  const { when, then, rows } = table;
  return {
    ...table,
    when: when.filter((_, at) => at !== column),
    then: then.filter((_, at) => at !== column - when.length),
    rows: rows.map((cells) => cells.toSpliced(column, 1)),
  };
}

/** Cells as a spreadsheet copies them: tabs between, and quotes round one that holds a tab or a line break. */
export function readCopied(text: string): string[][] {
  const rows: string[][] = [[]];
  for (const [, quoted, plain, end] of text
    .replace(/\r?\n$/, "")
    .matchAll(/(?:"((?:[^"]|"")*)"(?=\t|\r?\n|$)|([^\t\r\n]*))(\t|\r?\n|$)/g)) {
    rows.at(-1)!.push(quoted?.replaceAll('""', '"') ?? plain!);
    if (!end) break;
    if (end !== "\t") rows.push([]);
  }
  return rows;
}

export function writeCopied({ rows }: Table): string {
  const quoted = (text: string) => (/[\t\r\n"]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  return rows.map((cells) => cells.map((cell) => quoted(showTableCell(cell))).join("\t")).join("\n");
}
