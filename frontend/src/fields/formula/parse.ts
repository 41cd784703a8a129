/** The shape of a formula, by the grammar of designer/expressions/parser.py, but allowing holes where values go. */
import { KEYWORDS, LONGEST_FORMULA, tokensOf, unquote, type Span, type Token } from "./tokens";

export type Key = string | number;

type Shape =
  | { kind: "hole" | "number" | "constant" }
  | { kind: "text"; value: string }
  /** A name and the keys written after it. */
  | { kind: "path"; keys: Key[] }
  | { kind: "call"; name: string; parts: Tree[] }
  | { kind: "operation"; operator: string; parts: Tree[] }
  | { kind: "list"; parts: Tree[] }
  | { kind: "record"; names: string[]; parts: Tree[] };

/** `source` is its text, without any brackets round it. */
export type Tree = Shape & Span & { source: string };

export const Strength = { row: 0, choice: 1, or: 2, and: 3, not: 4, comparison: 5, fallback: 8, sign: 9, value: 10 };

const OPERATORS = [
  ["=>"],
  ["?"],
  ["or"],
  ["and"],
  [],
  ["==", "!=", "<", "<=", ">", ">=", "in"],
  ["+", "-"],
  ["*", "/", "%"],
  ["??"],
];
const STRENGTHS = new Map(OPERATORS.flatMap((level, strength) => level.map((operator) => [operator, strength])));
const SPELLINGS = new Map([
  ["||", "or"],
  ["&&", "and"],
]);
const CONSTANTS = ["true", "false", "null"];
const MAX_DEPTH = 100;
/** A long chain such as `a + b + …` is a deep tree too, and walking it would run out of stack. */
const MOST_LINKS = 1000;

class Malformed extends Error {}

/** Undefined if it is not a formula, even with holes. */
export function parse(source: string): Tree | undefined {
  if (source.length > LONGEST_FORMULA) return undefined;
  try {
    return new Parser(source).whole();
  } catch (error) {
    if (error instanceof Malformed) return undefined;
    throw error;
  }
}

/** How tightly its outermost operator binds. */
function strengthOf(tree: Tree): number {
  if (tree.kind !== "operation" || tree.operator === "[") return Strength.value;
  return tree.parts.length > 1 ? binaryStrength(tree.operator) : tree.operator === "not" ? Strength.not : Strength.sign;
}

/** The formula as an operand that binds at least this tightly, in brackets if need be. */
export function asOperand(source: string, strength: number): string {
  const tree = parse(source);
  return tree && strengthOf(tree) >= strength ? source : `(${source})`;
}

const binaryStrength = (operator: string) => STRENGTHS.get(operator) ?? -1;

class Parser {
  private readonly tokens: Token[];
  private at = 0;
  private depth = 0;
  private links = 0;

  constructor(private readonly source: string) {
    this.tokens = [...tokensOf(source)];
  }

  whole(): Tree {
    const tree = this.expression();
    if (this.next) throw new Malformed();
    return tree;
  }

  private get next(): Token | undefined {
    return this.tokens[this.at];
  }

  private get operator(): string {
    const source = this.next?.source ?? "";
    return SPELLINGS.get(source) ?? source;
  }

  private expression(weakest: number = Strength.row): Tree {
    if (++this.depth > MAX_DEPTH) throw new Malformed();
    const first = this.at;
    let tree = this.operand();
    while (binaryStrength(this.operator) >= weakest) {
      this.link();
      const { operator } = this;
      const strength = binaryStrength(operator);
      const parts = [tree];
      this.at++;
      if (operator === "?") parts.push(this.closedBy(":"), this.expression(strength));
      else parts.push(this.expression(strength + 1));
      while ((operator === "and" || operator === "or") && this.accept(operator))
        parts.push(this.expression(strength + 1));
      tree = this.placed(first, { kind: "operation", operator, parts });
    }
    this.depth--;
    return tree;
  }

  private operand(): Tree {
    const { at: first, operator } = this;
    if (this.accept("not") || this.accept("!") || this.accept("-")) {
      const operand = this.expression(operator === "not" ? Strength.not : Strength.sign);
      if (operator === "-" && /^[\d.]/.test(this.tokens[first + 1]?.source ?? "") && operand.kind === "number") {
        return this.placed(first, { kind: "number" });
      }
      return this.placed(first, { kind: "operation", operator, parts: [operand] });
    }
    let tree = this.atom();
    while (this.operator === "." || this.operator === "[") {
      this.link();
      const key = this.accept("[") ? this.closedBy("]") : this.fieldAfterDot();
      const fixed = key.kind === "text" ? key.value : /^-?\d{1,9}$/.test(key.source) ? Number(key.source) : undefined;
      tree = this.placed(
        first,
        tree.kind === "path" && fixed !== undefined
          ? { kind: "path", keys: [...tree.keys, fixed] }
          : { kind: "operation", operator: "[", parts: [tree, key] },
      );
    }
    return tree;
  }

  private link(): void {
    if (++this.links > MOST_LINKS) throw new Malformed();
  }

  private fieldAfterDot(): Tree {
    const name = this.tokens[++this.at];
    if (name?.kind !== "word") throw new Malformed();
    return this.placed(this.at++, { kind: "text", value: name.source });
  }

  private atom(): Tree {
    const { at: first, next: token } = this;
    if (this.accept("(")) return this.closedBy(")");
    if (this.accept("[")) return this.placed(first, { kind: "list", parts: this.separated("]") });
    if (this.accept("{")) return this.placed(first, this.record());
    const isConstant = CONSTANTS.includes(this.operator);
    if (!token || token.kind === "sign" || (KEYWORDS.has(token.source) && !isConstant)) {
      return this.placed(first, { kind: "hole" });
    }
    this.at++;
    if (token.kind === "text") return this.placed(first, { kind: "text", value: unquote(token.source) });
    if (token.kind === "number" || isConstant) return this.placed(first, { kind: isConstant ? "constant" : "number" });
    if (!this.accept("(")) return this.placed(first, { kind: "path", keys: [token.source] });
    return this.placed(first, { kind: "call", name: token.source.toLowerCase(), parts: this.separated(")") });
  }

  private record(): Shape {
    const names: string[] = [];
    const parts: Tree[] = [];
    while (this.next?.kind === "word" || this.next?.kind === "text") {
      names.push(this.next.kind === "text" ? unquote(this.next.source) : this.next.source);
      this.at++;
      this.expect(":");
      parts.push(this.expression());
      if (!this.accept(",")) break;
    }
    this.expect("}");
    return { kind: "record", names, parts };
  }

  private separated(closing: string): Tree[] {
    if (this.accept(closing)) return [];
    const parts = [this.expression()];
    while (this.accept(",")) parts.push(this.expression());
    this.expect(closing);
    return parts;
  }

  private closedBy(closing: string): Tree {
    const tree = this.expression();
    this.expect(closing);
    return tree;
  }

  private accept(operator: string): boolean {
    const found = this.operator === operator;
    if (found) this.at++;
    return found;
  }

  private expect(operator: string): void {
    if (!this.accept(operator)) throw new Malformed();
  }

  /** It spans the tokens from `first` to the last one read. */
  private placed(first: number, shape: Shape): Tree {
    const from = this.tokens[first]?.from ?? this.source.length;
    const to = Math.max(from, this.tokens[this.at - 1]?.to ?? 0);
    return Object.assign(shape, { from, to, source: this.source.slice(from, to) });
  }
}
