/** What the user means by what they type into a box. */
import { exactNumber, isNumber, LosslessNumber, type Value } from "../../api/json";
import { formatNumber } from "../../i18n/format";
import { parse, type Tree } from "./parse";
import { escapeText, partsOf, slot } from "./template";
import { quote } from "./tokens";

const TYPED_NUMBER = /^-?(?:0|[1-9]\d*|[1-9]\d{0,2}(?:,\d{3})+|(?=\.\d))(?:\.\d*)?$/;
const MAX_DIGITS = 50;
/** A comma parts two items, unless it groups thousands. */
const BETWEEN_ITEMS = /[;；，、\n]|(?<!\d),|,(?!\d{3}(?!\d))/;
/** Where a list is asked for, "401,403" is two items. */
const CODES = /^[1-9]\d\d(?:,[1-9]\d\d)+$/;

/** Only full-width characters are folded: "10²" is not 102. */
const narrowed = (typed: string) =>
  typed
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .replace("。", ".")
    .trim();

/** "5,000" gives "5000". Leading zeros make it text, as in a postcode. Full-width digits count. */
export function digitsOf(typed: string): string | undefined {
  const text = narrowed(typed);
  if (!TYPED_NUMBER.test(text) || text.replace(/\D/g, "").length > MAX_DIGITS) return undefined;
  return text.replace(/,|\.$/g, "").replace(/^(-?)\./, "$10.");
}

export function readNumber(typed: string): number | LosslessNumber | undefined {
  const digits = digitsOf(typed);
  return digits === undefined ? undefined : exactNumber(digits);
}

/** For a box that takes only numbers, where "05" is no postcode. */
export const readAmount = (typed: string) => readNumber(narrowed(typed).replace(/^(?:\+|(-))?0*(?=\d)/, "$1"));

/** What is not a number is stored as typed, so that it is not lost and validation can say what is wrong with it. */
export const numberOrAsTyped = (typed: string): Value | undefined => readAmount(typed) ?? (typed || undefined);

/** A number or a template as the text of its box. */
export const showCell = (value: Value | undefined) => (isNumber(value) ? formatNumber(value) : String(value ?? ""));

/** Parted by semicolons where commas would be taken for those inside an item. */
export const listed = (items: string[]) => items.join(items.some((item) => item.includes(",")) ? "; " : ", ");

/** How a condition's box is read: whether digits stay text, and whether it holds several values. */
export interface Reading {
  asText: boolean;
  asList: boolean;
}

/** The formula for a box that may hold chips. */
export function readOperand(typed: string, reading: Reading): string {
  const parts = partsOf(typed).filter((part, _at, all) => all.length > 2 || typeof part === "object" || part.trim());
  const [first] = parts;
  if (first === undefined) return "";
  if (parts.length > 1) {
    return `concat(${parts.map((part) => (typeof part === "string" ? quote(part) : part.formula)).join(", ")})`;
  }
  if (typeof first === "object") return first.formula;
  if (!reading.asList) return literal(first.trim(), reading);
  const items = first
    .split(CODES.test(first.trim()) ? "," : BETWEEN_ITEMS)
    .map((item) => item.trim())
    .filter(Boolean);
  return `[${items.map((item) => literal(item, reading)).join(", ")}]`;
}

/** What to type to get this formula. One that typing cannot give is shown as a chip. */
export function showOperand(formula: string, reading: Reading): string {
  const tree = parse(formula);
  const typed = tree && asTyped(tree);
  return typed !== undefined && readOperand(typed, reading) === respell(tree!) ? typed : slot(formula);
}

function literal(text: string, { asText }: Reading): string {
  if (asText) return quote(text);
  return digitsOf(text) ?? (/^(true|false)$/i.test(text) ? text.toLowerCase() : quote(text));
}

function asTyped(tree: Tree): string {
  if (tree.kind === "text") return escapeText(tree.value);
  if (tree.kind === "number" && digitsOf(tree.source) === tree.source) return showCell(new LosslessNumber(tree.source));
  if (tree.kind === "list") return listed(tree.parts.map(asTyped));
  if (tree.kind === "call" && tree.name === "concat") return tree.parts.map(asTyped).join("");
  return tree.kind === "constant" || tree.kind === "hole" ? tree.source : slot(tree.source);
}

/** With our quotes and spacing, so that two spellings of one value compare equal. */
function respell(tree: Tree): string {
  if (tree.kind === "text") return quote(tree.value);
  return tree.kind === "list" ? `[${tree.parts.map(respell).join(", ")}]` : tree.source;
}
