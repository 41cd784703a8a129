import { t } from "../../i18n";
import { Select } from "../../kit";
import { ChipField } from "../editor/ChipField";
import { parse } from "../formula/parse";
import { readPath } from "../formula/path";
import { quote } from "../formula/tokens";
import { readOperand, showOperand, type Reading } from "../formula/typed";
import { useDraft } from "../useDraft";
import type { Kind } from "../values/kinds";
import { offerAt, type Offer } from "../values/offers";
import { useScope } from "../values/scope";
import { ValueButton } from "../values/ValueButton";
import { COMPARISONS, comparisonsFor, type ComparisonId } from "./comparisons";
import type { Rule } from "./model";

interface Props {
  rule: Rule;
  onChange: (rule: Rule) => void;
  autoFocus?: boolean;
}

/** Value, comparison, value. */
export function RuleRow({ rule, onChange, autoFocus }: Props) {
  const { groups } = useScope();
  const subjectOf = (left: string) => offerAt(readPath(left) ?? [], groups);
  const subject = subjectOf(rule.left);
  const kind = subject?.kind ?? "unknown";
  const offered = [...new Set([...comparisonsFor(kind), rule.comparison])];

  /** What was typed is read again, since "007" or "a, b" can mean something else beside the new value or comparison. */
  function reshape(left: string, wanted: ComparisonId) {
    const newKind = subjectOf(left)?.kind ?? "unknown";
    const fitting = comparisonsFor(newKind);
    const followsValue =
      left !== rule.left && !rule.right && (wanted === comparisonsFor(kind)[0] || !fitting.includes(wanted));
    const comparison = followsValue ? fitting[0]! : wanted;
    const typed = showOperand(rule.right, readingFor(kind, rule.comparison));
    onChange({ left, comparison, right: readOperand(typed, readingFor(newKind, comparison)) });
  }

  return (
    <div className="rule">
      <ValueButton
        label={t("Value to check")}
        value={rule.left}
        onChange={(left) => reshape(left, rule.comparison)}
        autoFocus={autoFocus}
      />
      <Select
        aria-label={t("Comparison")}
        value={rule.comparison}
        options={offered.map((value) => ({ value, label: COMPARISONS[value].label }))}
        onChange={(comparison) => reshape(rule.left, comparison)}
      />
      {!COMPARISONS[rule.comparison].unary && (
        <Operand rule={rule} subject={subject} onChange={(right) => onChange({ ...rule, right })} />
      )}
    </div>
  );
}

/** Compared as text, "5k" or "31/01/2027" would fail the run or never hold. */
function Misfit({ text, kind }: { text: string; kind?: Kind }) {
  const advice =
    (kind === "number" && t("Write a number, such as 1,250.50.")) ||
    (kind === "date" && !/^\d{4}-\d\d-\d\d/.test(text) && t("Write a date, such as 2027-01-31."));
  return advice && <small className="field-error">{advice}</small>;
}

function readingFor(kind: Kind, comparison: ComparisonId): Reading {
  const { op, form } = COMPARISONS[comparison];
  const isSameness = op === "==" || op === "!=" || op === "in";
  return { asText: form === "function" ? kind !== "list" : isSameness && kind === "text", asList: op === "in" };
}

function Operand({ rule, subject, onChange }: { rule: Rule; subject?: Offer; onChange: (right: string) => void }) {
  const reading = readingFor(subject?.kind ?? "unknown", rule.comparison);
  const { draft, edit, settle } = useDraft(rule.right, onChange, {
    show: (right) => showOperand(right, reading),
    read: (typed) => readOperand(typed, reading),
  });
  const label = t("Compared with");
  const tree = parse(rule.right);
  const choices = rule.comparison === "is" || rule.comparison === "is_not" ? subject?.choices : undefined;
  if (Array.isArray(choices) && choices.length && (tree?.kind === "text" || tree?.kind === "hole")) {
    const chosen = tree.kind === "text" ? tree.value : "";
    const options = [...new Set([chosen, ...choices].sort((a, b) => +!b - +!a))].map((value) => ({
      value,
      label: value || t("Choose…"),
    }));
    return (
      <Select
        className="rule-operand"
        aria-label={label}
        value={chosen}
        options={options}
        onChange={(choice) => onChange(choice && quote(choice))}
      />
    );
  }
  const isDate = subject?.kind === "date" || COMPARISONS[rule.comparison].kinds.join() === "date";
  const placeholder = reading.asList ? t("one, another") : isDate ? "2027-01-31" : undefined;
  return (
    <div className="rule-operand">
      <ChipField
        label={label}
        placeholder={placeholder}
        value={draft}
        onChange={edit}
        onBlur={settle}
        whole={!reading.asText}
        keepsBreaks={reading.asList}
      />
      {tree?.kind === "text" && (isDate || !reading.asText) && (
        <Misfit text={tree.value} kind={isDate ? "date" : subject?.kind} />
      )}
    </div>
  );
}
