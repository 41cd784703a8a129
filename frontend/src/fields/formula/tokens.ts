/** The words and signs of a formula. The server is the judge of a formula; this side only needs its shape. */

export interface Span {
  from: number;
  to: number;
}

export interface Token extends Span {
  kind: "number" | "text" | "word" | "sign";
  source: string;
}

export const KEYWORDS = new Set(["true", "false", "null", "and", "or", "not", "in"]);
export const RESERVED = new Set([...KEYWORDS, "input", "nodes", "item", "index", "env", "run"]);

const NUMBER = /(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][+-]?\d{1,3})?/;
const TEXT = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/;
const WORD = /[\p{XID_Start}_]\p{XID_Continue}*/u;
const SIGN = /=>|[=!<>]=|&&|\|\||\?\?|\S/;
const TOKEN = new RegExp(`(${NUMBER.source})|(${TEXT.source})|(${WORD.source})|${SIGN.source}`, "gsu");
const WHOLE_WORD = new RegExp(`^${WORD.source}$`, "u");
const ESCAPED: Record<string, string> = { n: "\n", t: "\t", r: "\r", b: "\b", f: "\f" };

/** The server refuses a longer one. */
export const LONGEST_FORMULA = 10_000;

/** Never fails: anything unknown is a sign. It reads no further than a formula and its closing brace can reach. */
export function* tokensOf(text: string, start = 0): Generator<Token> {
  const source = text.slice(0, start + LONGEST_FORMULA + 1);
  for (let to = start; ;) {
    TOKEN.lastIndex = to;
    const found = TOKEN.exec(source);
    if (!found) return;
    to = TOKEN.lastIndex;
    const kind = found[1] ? "number" : found[2] ? "text" : found[3] ? "word" : "sign";
    yield { kind, source: found[0], from: found.index, to };
  }
}

export const isWord = (text: string) => WHOLE_WORD.test(text);

export const isVariableName = (text: string) => isWord(text) && !RESERVED.has(text);

/** The nearest name that a variable can have: "Order total" gives "Order_total". */
export function toVariableName(text: string): string {
  const name = text.trim().replace(/\P{XID_Continue}+/gu, "_");
  if (!name || isVariableName(name)) return name;
  return isWord(name) ? `${name}_` : `_${name}`;
}

export const quote = (text: string) => JSON.stringify(text);

export function unquote(quoted: string): string {
  return quoted
    .slice(1, -1)
    .replace(/\\(?:u([\da-fA-F]{4})|([ntrbf\\"'/]))/g, (_escape, code?: string, letter: string = "") =>
      code ? String.fromCharCode(parseInt(code, 16)) : (ESCAPED[letter] ?? letter),
    );
}
