/** A pin's output, in the words that the designer uses for its parts. */
import type { ComponentProps } from "react";
import { gatheredBy, type DeclaredInput, type FlowNode, type NodeType } from "../../api/flow";
import { isObject, type Value, type ValueObject } from "../../api/json";
import { keyLabel } from "../../fields/values/labels";
import { t } from "../../i18n";
import { PlainValue } from "../../runs/debug/PlainValue";

type Named = [name: string, label: string];

const named = ({ name, label }: DeclaredInput): Named => [name, label || keyLabel(name)];
const asksPeople = (type: NodeType) => type.family === "people" && "decision" in type.outputs;

/** The parts that the node is known to give. */
function partsOf(node: FlowNode, type: NodeType): Named[] {
  const declared = Object.entries(type.outputs).map(([name, label]): Named => [name, t(label)]);
  return [...declared, ...gatheredBy(node, type).map(named)];
}

export function blankOutput(node: FlowNode, type: NodeType): Value {
  const assigned = type.fields
    .filter(({ kind }) => kind === "variables")
    .flatMap(({ name }) => Object.keys(node.config?.[name] ?? {}));
  const names = [...partsOf(node, type).map(([name]) => name), ...assigned];
  const blank = Object.fromEntries(names.map((name) => [name, ""]));
  if (asksPeople(type)) return { ...blank, answers: [], values: {} };
  return names.length > 0 ? blank : "";
}

/** A person's decision and a model's category follow from the port, so they are not asked for twice. */
export function leavingBy({ name, label }: { name: string; label: string }, output: Value, type: NodeType): Value {
  if (type.type === "classify") return { category: name in type.ports ? null : label };
  return asksPeople(type) && isObject(output) ? { ...output, decision: name } : output;
}

interface Props {
  node: FlowNode;
  type: NodeType;
  value: Value;
  onChange: (value: Value) => void;
}

export function PinnedOutput({ node, type, value, onChange }: Props) {
  const parts = partsOf(node, type);
  const isKnown = (key: string) => parts.some(([name]) => name === key);
  if (type.type === "classify") return null;
  if (!isObject(value) || parts.length === 0 || !Object.keys(value).every(isKnown))
    return <Part label={t("Output")} value={value} onChange={onChange} />;
  if (!asksPeople(type)) return <Parts names={parts} value={value} onChange={onChange} />;
  const fields = gatheredBy(node, type, "fields").map(named);
  const given = value.values ?? null;
  return (
    <>
      <Parts names={parts.filter(([name]) => name === "by" || name === "comment")} value={value} onChange={onChange} />
      <Parts
        names={fields}
        value={isObject(given) ? filledIn(given) : {}}
        onChange={(values) => onChange({ ...value, values: filledIn(values) })}
      />
      {fields.length > 0 && <small>{t("A field that is left empty keeps the value that it has in the run.")}</small>}
    </>
  );
}

const filledIn = (values: ValueObject) =>
  Object.fromEntries(Object.entries(values).filter(([, each]) => each !== "" && each !== null));

function Parts({
  names,
  value,
  onChange,
}: {
  names: Named[];
  value: ValueObject;
  onChange: (value: ValueObject) => void;
}) {
  return names.map(([name, label]) => (
    <Part
      key={name}
      label={label}
      value={value[name] === undefined ? "" : value[name]}
      onChange={(part) => onChange({ ...value, [name]: part })}
    />
  ));
}

function Part(props: ComponentProps<typeof PlainValue>) {
  return (
    <div className="field">
      <b>{props.label}</b>
      <PlainValue {...props} />
    </div>
  );
}
