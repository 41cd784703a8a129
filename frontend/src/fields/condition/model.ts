/**
 * A condition as the builder shows it, to and from its text.
 *
 * Any formula fits: a part that is no comparison becomes "that formula is yes". A row that is half filled in is
 * written with a hole, which the server refuses to run, so that it neither gets lost nor widens the condition.
 */
import { asOperand, parse, Strength, type Tree } from "../formula/parse";
import { bare } from "../formula/template";
import { COMPARISONS, findComparison, type Comparison, type ComparisonId } from "./comparisons";

/** Both sides are formulas; one that is not filled in is empty. */
export interface Rule {
  left: string;
  comparison: ComparisonId;
  right: string;
}

export type Joiner = "and" | "or";

export interface Group {
  joiner: Joiner;
  parts: Condition[];
}

export type Condition = Rule | Group;

export const BLANK: Rule = { left: "", comparison: "is", right: "" };

export const isGroup = (condition: Condition) => "joiner" in condition;

/** Undefined if the text is not a formula. */
export function readCondition(text: string): Condition | undefined {
  const tree = parse(bare(text));
  return tree && (tree.kind === "hole" ? BLANK : fromTree(tree));
}

export function writeCondition(condition: Condition): string {
  if (!isGroup(condition)) return writeRule(condition);
  const parts = condition.parts.map(writeCondition).filter(Boolean);
  if (parts.length === 1) return parts[0]!;
  return parts.map((part) => asOperand(part, Strength.not)).join(` ${condition.joiner} `);
}

export function isComplete(condition: Condition): boolean {
  if (isGroup(condition)) return condition.parts.every(isComplete);
  return condition.left !== "" && (condition.right !== "" || !!COMPARISONS[condition.comparison].unary);
}

/** With a blank row more. A different joiner takes all that is there as its first part. */
export function extended(condition: Condition, joiner: Joiner): Group {
  const parts = isGroup(condition) && condition.joiner === joiner ? condition.parts : [condition];
  return { joiner, parts: [...parts, BLANK] };
}

export function without(group: Group, index: number): Condition {
  const parts = group.parts.toSpliced(index, 1);
  return parts.length > 1 ? { ...group, parts } : parts[0]!;
}

function fromTree(tree: Tree): Condition {
  if (tree.kind !== "operation") return asRule(tree, false);
  if (tree.operator === "and" || tree.operator === "or")
    return { joiner: tree.operator, parts: tree.parts.map(fromTree) };
  return tree.operator === "not" || tree.operator === "!" ? asRule(tree.parts[0]!, true) : asRule(tree, false);
}

function asRule(tree: Tree, negated: boolean): Rule {
  const [left, right, ...more] = "parts" in tree ? tree.parts : [];
  const op = tree.kind === "call" ? tree.name : tree.kind === "operation" ? tree.operator : undefined;
  const form: Comparison["form"] =
    tree.kind === "call" ? "function" : right?.source === "null" && (op === "==" || op === "!=") ? "null" : "operator";
  const unary = form === "null" || !right;
  const comparison = findComparison(
    (each) => each.op === op && each.form === form && !each.negated === !negated && !each.unary === !unary,
  );
  if (comparison && left && !more.length) return { left: left.source, comparison, right: unary ? "" : right.source };
  return { left: tree.source, comparison: negated ? "no" : "yes", right: "" };
}

function writeRule({ left, comparison, right }: Rule): string {
  const { op, form, negated, unary } = COMPARISONS[comparison];
  if (!left && (unary || !right)) return "";
  const side = (formula: string) => asOperand(formula, Strength.comparison + 1);
  const written = {
    operator: () => `${side(left)} ${op} ${side(right)}`.trim(),
    null: () => `${side(left)} ${op} null`,
    function: () => `${op}(${unary ? left : `${left}, ${right}`})`,
    bare: () => left,
  }[form]();
  return negated ? `not ${asOperand(written, Strength.comparison + 1)}` : written;
}
