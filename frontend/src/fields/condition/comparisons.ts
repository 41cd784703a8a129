/** Each way to compare, with how it is written in a formula and said in a sentence. */
import { t } from "../../i18n";
import type { Kind } from "../values/kinds";

export interface Comparison {
  /** An operator or a function's name. Empty for a bare value. */
  op: string;
  form: "operator" | "function" | "bare" | "null";
  negated?: boolean;
  /** It has nothing on its right. */
  unary?: boolean;
  label: string;
  /** The kinds of value that it is offered for, besides those not known yet. */
  kinds: Kind[];
}

const ANY: Kind[] = ["text", "number", "date", "boolean", "list", "object"];
const SIMPLE: Kind[] = ["text", "number", "date"];
const AMOUNT: Kind[] = ["number", "text"];

const TABLE = {
  is: { op: "==", form: "operator", label: t("is"), kinds: SIMPLE },
  is_not: { op: "!=", form: "operator", label: t("is not"), kinds: SIMPLE },
  over: { op: ">", form: "operator", label: t("is over"), kinds: AMOUNT },
  at_least: { op: ">=", form: "operator", label: t("is at least"), kinds: AMOUNT },
  under: { op: "<", form: "operator", label: t("is under"), kinds: AMOUNT },
  at_most: { op: "<=", form: "operator", label: t("is at most"), kinds: AMOUNT },
  before: { op: "is_before", form: "function", label: t("is before"), kinds: ["date"] },
  not_before: { op: "is_before", form: "function", negated: true, label: t("is not before"), kinds: ["date"] },
  after: { op: "is_after", form: "function", label: t("is after"), kinds: ["date"] },
  not_after: { op: "is_after", form: "function", negated: true, label: t("is not after"), kinds: ["date"] },
  contains: { op: "contains", form: "function", label: t("contains"), kinds: ["text", "list"] },
  lacks: { op: "contains", form: "function", negated: true, label: t("does not contain"), kinds: ["text", "list"] },
  starts: { op: "starts_with", form: "function", label: t("starts with"), kinds: ["text"] },
  not_starts: { op: "starts_with", form: "function", negated: true, label: t("does not start with"), kinds: ["text"] },
  ends: { op: "ends_with", form: "function", label: t("ends with"), kinds: ["text"] },
  not_ends: { op: "ends_with", form: "function", negated: true, label: t("does not end with"), kinds: ["text"] },
  one_of: { op: "in", form: "operator", label: t("is one of"), kinds: AMOUNT },
  none_of: { op: "in", form: "operator", negated: true, label: t("is not one of"), kinds: AMOUNT },
  yes: { op: "", form: "bare", unary: true, label: t("is yes"), kinds: ["boolean"] },
  no: { op: "", form: "bare", unary: true, negated: true, label: t("is no"), kinds: ["boolean"] },
  empty: { op: "is_empty", form: "function", unary: true, label: t("is empty"), kinds: ANY },
  filled: { op: "is_empty", form: "function", unary: true, negated: true, label: t("is not empty"), kinds: ANY },
  absent: { op: "==", form: "null", unary: true, label: t("has no value"), kinds: [] },
  present: { op: "!=", form: "null", unary: true, label: t("has a value"), kinds: [] },
} satisfies Record<string, Comparison>;

export type ComparisonId = keyof typeof TABLE;
export const COMPARISONS: Record<ComparisonId, Comparison> = TABLE;
export const COMPARISON_IDS = Object.keys(TABLE) as ComparisonId[];

const OPPOSITES: [ComparisonId, ComparisonId][] = [
  ["is", "is_not"],
  ["over", "at_most"],
  ["under", "at_least"],
  ["absent", "present"],
];

export function findComparison(matches: (comparison: Comparison) => boolean): ComparisonId | undefined {
  return COMPARISON_IDS.find((id) => matches(COMPARISONS[id]));
}

/** What is so when a comparison does not hold. */
export function opposite(id: ComparisonId): ComparisonId {
  const { op, negated } = COMPARISONS[id];
  const paired = OPPOSITES.find((pair) => pair.includes(id))?.find((other) => other !== id);
  return paired ?? findComparison((other) => other.op === op && other.negated !== negated)!;
}

export function comparisonsFor(kind: Kind): ComparisonId[] {
  return COMPARISON_IDS.filter((id) => {
    const { kinds } = COMPARISONS[id];
    return kind === "unknown" ? kinds.length > 0 : kinds.includes(kind);
  });
}
