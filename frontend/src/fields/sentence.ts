/** Conditions and settings in words. The canvas loads this, so it stays light. */
import { gatheredBy, type Field, type FlowDocument, type FlowNode, type NodeType } from "../api/flow";
import { isNumber, isObject, type Value } from "../api/json";
import { isPhrase, plural, t, tPhrase, type Phrase, type Said } from "../i18n";
import { formatDuration, formatSeries } from "../i18n/format";
import { assigneeInWords, readAssignees, type FullNames } from "../people/assignees";
import { COMPARISONS, findComparison, opposite, type ComparisonId } from "./condition/comparisons";
import { isGroup, readCondition, type Condition } from "./condition/model";
import { parse } from "./formula/parse";
import { bare } from "./formula/template";
import { isInUse } from "./inUse";
import { formulaLabel, keyLabel, templateLabel, valueInWords, valueLabel } from "./values/labels";

/** One comparison that the server tried. A bare value has no `op`. */
export interface Check {
  left: string;
  left_value: Value;
  op?: string;
  right?: string;
  right_value?: Value;
  holds: boolean;
}

/** "Amount is over 5,000". A text that is no formula is given back as it is. */
export function conditionSentence(text: string, document: FlowDocument): string {
  const say = (condition: Condition, nested = false): string => {
    if (isGroup(condition)) {
      const parts = condition.parts.map((part) => say(part, true));
      const joined = parts.join(` ${condition.joiner === "and" ? t("and") : t("or")} `);
      return nested ? `(${joined})` : joined;
    }
    const { left, comparison, right } = condition;
    if (comparison === "yes" && (left === "true" || left === "false"))
      return left === "true" ? t("always") : t("never");
    const subject = formulaLabel(left, document);
    const isCompound = COMPARISONS[comparison].form === "bare" && parse(left)?.kind === "operation";
    return compared(isCompound ? `(${subject})` : subject, comparison, formulaLabel(right, document));
  };
  const condition = readCondition(String(text));
  return condition ? say(condition) : text;
}

/** What was found to be so: "Amount (8,200) is over 5,000". */
export function checkSentence(check: Check, document: FlowDocument): string {
  const side = (source: string, value: Value) => {
    const [name, shown] = [formulaLabel(source, document), valueInWords(value)];
    return name === shown ? shown : t("{name} ({value})", { name, value: shown });
  };
  const tried = findComparison(({ op, form }) => op === check.op && (form === "null") === (check.right === "null"));
  if (!tried) return compared(formulaLabel(check.left, document), "is", valueInWords(check.left_value));
  const right = side(check.right ?? "", check.right_value ?? null);
  return compared(side(check.left, check.left_value), check.holds ? tried : opposite(tried), right);
}

/** A sentence from the server, with any formula that it quotes put in the names that the user knows. */
export function failureSentence({ message, phrase }: Said, document?: FlowDocument): string {
  const rename = ({ text, args }: Phrase): Phrase => {
    const renamed = Object.entries(args).map(([name, arg]) => {
      if (isPhrase(arg)) return [name, rename(arg)];
      return [name, name === "formula" ? formulaLabel(String(arg), document) : arg];
    });
    return { text, args: Object.fromEntries(renamed) };
  };
  return tPhrase({ message, phrase: phrase && rename(phrase) });
}

/** The line on a node's card. */
export function summarise(node: FlowNode, nodeType: NodeType, document: FlowDocument, names?: FullNames): string {
  const fields = new Map(nodeType.fields.map((field) => [field.name, field]));
  const isUnset = (name: string) => (node.config?.[name] ?? "") === "";
  const lacksOne = nodeType.one_of.length > 0 && nodeType.one_of.every(isUnset);
  const isLacking = (field: Field) => field.required && isUnset(field.name) && isInUse(field, node, nodeType);
  if (lacksOne || nodeType.fields.some(isLacking)) return t("Not set up yet");
  if (nodeType.type === "end" && isUnset("output")) return t("Nothing follows");
  const inputs = nodeType.type === "start" ? gatheredBy(node, nodeType) : [];
  if (inputs.length > 0) return formatSeries(inputs.map(({ name, label }) => label || keyLabel(name)));
  const line = t(nodeType.summary).replace(/\{(\w+)\}/g, (_found, name: string) => {
    const field = fields.get(name);
    return field ? settingInWords(field, node.config?.[name] ?? field.default, document, names) : "";
  });
  return line.trim() || (nodeType.type === "set" ? t("Just passes the run on") : t(nodeType.title));
}

function compared(left: string, id: ComparisonId, right: string): string {
  const { label, unary } = COMPARISONS[id];
  return unary ? `${left} ${label}` : `${left} ${label} ${right}`;
}

export function settingInWords(
  { kind, choices, columns }: Field,
  value: Value,
  document: FlowDocument,
  names?: FullNames,
): string {
  if (value === null) return "";
  if (kind === "duration" && isNumber(value)) return formatDuration(Number(value) * 1000);
  if (kind === "decisions" && isObject(value) && Array.isArray(value.rows))
    return plural(value.rows.length, "{count} rule", "{count} rules");
  if (kind === "rows" && Array.isArray(value) && columns[0]?.kind === "column")
    return formatSeries(value.map((row) => String((isObject(row) && row[columns[0]!.name]) || "…")));
  const people = kind === "people" && readAssignees(value);
  if (people) return formatSeries(people.map((entry) => assigneeInWords(entry, document, names)));
  if (isObject(value)) return formatSeries(Object.keys(value).map(keyLabel));
  if (typeof value !== "string") return valueLabel(value);
  if (kind === "condition") return conditionSentence(value, document);
  if (kind === "expression") return formulaLabel(bare(value), document);
  if (kind === "choice") return t(Object.hasOwn(choices, value) ? choices[value]! : value);
  return templateLabel(kind === "url" ? value.replace(/^https?:\/\//, "") : value, document);
}
