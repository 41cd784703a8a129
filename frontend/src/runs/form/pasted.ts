/** Reads lists and records as people type them, or paste them from a spreadsheet. */
import { exactNumber, isObject, parseJson, stringifyJson, type Value } from "../../api/json";
import { readCopied } from "../../decisions/table";
import { t } from "../../i18n";

/** No leading zeros: 00123 is a code, and stays text. */
const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?$/;

function readCell(written: string): Value {
  const cell = written.trim();
  if (NUMBER.test(cell)) return exactNumber(cell);
  return /^(true|false)$/i.test(cell) ? cell.toLowerCase() === "true" : cell;
}

function recordOf(cells: [name: string, written: string][]): Value {
  const record = new Map<string, Value>();
  for (const [name, written] of cells) {
    if (record.has(name.trim())) throw new Error(t("“{name}” is there twice.", { name: name.trim() }));
    record.set(name.trim(), readCell(written));
  }
  return Object.fromEntries(record);
}

const linesOf = (text: string) => text.split(/\r?\n/).filter((line) => line.trim());

function readJson(text: string): Value {
  try {
    return parseJson(text);
  } catch (cause) {
    throw new Error(
      t("This begins like JSON, but cannot be read as JSON: {reason}", { reason: (cause as Error).message }),
      { cause },
    );
  }
}

/** An item a line; or cells split by tabs, under a row of headings; or JSON. */
export function readList(text: string): Value {
  if (text.trimStart().startsWith("[")) return readJson(text);
  const lines = linesOf(text);
  if (!lines[0]?.includes("\t")) return lines.map(readCell);
  const [headings = [], ...rows] = readCopied(text).filter((cells) => cells.some((cell) => cell.trim()));
  return rows.map((cells, row) => {
    if (cells.length > headings.length)
      throw new Error(t("Row {number} has more cells than there are headings.", { number: row + 2 }));
    return recordOf(headings.map((heading, column) => [heading, cells[column] ?? ""]));
  });
}

/** "name: value" on each line; or JSON. */
export function readRecord(text: string): Value {
  if (text.trimStart().startsWith("{")) return readJson(text);
  const fields = linesOf(text).map((line): [string, string] => {
    const [, name, value] = /^([^:：\t]+)[:：\t](.*)$/.exec(line) ?? [];
    if (name === undefined || value === undefined)
      throw new Error(t("“{line}” needs a name and a value, such as “city: Oslo”.", { line }));
    return [name, value];
  });
  return recordOf(fields);
}

const writeCell = (value: Value) => (typeof value === "string" ? value : stringifyJson(value));

function writePlainly(value: Value): string {
  if (isObject(value))
    return Object.entries(value)
      .map(([name, field]) => `${name}: ${writeCell(field)}`)
      .join("\n");
  if (!Array.isArray(value)) return writeCell(value);
  if (!value.every(isObject)) return value.map(writeCell).join("\n");
  const rows = [Object.keys(value[0] ?? {}), ...value.map((row) => Object.values(row).map(writeCell))];
  return rows.map((cells) => cells.join("\t")).join("\n");
}

/** The plain form if it reads back as the same value, and JSON if not. */
export function writePasted(value: Value): string {
  const plain = writePlainly(value);
  if (!Array.isArray(value) && !isObject(value)) return plain;
  try {
    const back = Array.isArray(value) ? readList(plain) : readRecord(plain);
    if (plain && stringifyJson(back) === stringifyJson(value)) return plain;
  } catch {
    // Text such as "[draft] notes" cannot be written plainly.
  }
  return stringifyJson(value, 2);
}
