/** A diff in words. */
import type { DeclaredInput, Field, FlowDocument, FlowNode, NodeTypes } from "../api/flow";
import { isObject, type Value, type ValueObject } from "../api/json";
import { conditionSentence, settingInWords } from "../fields/sentence";
import { keyLabel, templateLabel, valueInWords } from "../fields/values/labels";
import { t } from "../i18n";
import { changedKeys, changedKeysOfPart, type Diff, type Difference, type State, type Tried } from "./diff";

/** One value, as it was and as it is. Empty where there is none. */
export interface Detail {
  label: string;
  before: string;
  after: string;
}

export interface Change {
  kind: "flow" | "node" | "edge" | "note";
  id: string;
  state: State;
  title: string;
  details: Detail[];
}

const LABELS: Record<string, () => string> = {
  name: () => t("Name"),
  description: () => t("Description"),
  type: () => t("Kind of node"),
  parent: () => t("Inside the loop"),
  save_as: () => t("Result saved as"),
  route: () => t("Edges taken"),
  join: () => t("Where branches meet"),
  retry: () => t("Retries"),
  repeatable: () => t("Safe to repeat"),
  timeout: () => t("Time limit in seconds"),
  breaker: () => t("Circuit breaker"),
  disabled: () => t("Switched off"),
  from: () => t("Leaves from"),
  to: () => t("Leads to"),
  port: () => t("Way out"),
  when: () => t("Condition"),
  label: () => t("Label"),
  turn: () => t("Place in the order"),
  max_visits: () => t("Most visits to a node"),
  max_steps: () => t("Most steps in a run"),
  concurrency: () => t("Runs at the same time"),
  on_failure: () => t("Flow to run on failure"),
};

const CHOICES: Record<string, () => string> = {
  "route first": () => t("the first that holds"),
  "route all": () => t("all that hold"),
  "join auto": () => t("wait for those still coming"),
  "join all": () => t("wait for all"),
  "join first": () => t("go on with the first"),
  "join each": () => t("run for each"),
  "port error": () => t("if it fails"),
};

const labelOf = (key: string) => (Object.hasOwn(LABELS, key) ? LABELS[key]!() : keyLabel(key));
const at = (holder: object | undefined, key: string) => (holder as ValueObject | undefined)?.[key] ?? null;

export function changesOf(diff: Diff, older: FlowDocument, newer: FlowDocument, types: NodeTypes): Change[] {
  const nameOf = (id: string) => {
    const node = [newer, older].flatMap(({ nodes }) => nodes.find((node) => node.id === id) ?? [])[0];
    return node?.name || t(types[node?.type ?? ""]?.title ?? id);
  };

  type Say = (value: Value, document: FlowDocument) => string;
  const detail = (label: string, before: Value, after: Value, say: Say): Detail => ({
    label,
    before: before === null ? "" : say(before, older),
    after: after === null ? "" : say(after, newer),
  });

  const keyDetail = (key: string, before: object | undefined, after: object | undefined) =>
    detail(labelOf(key), at(before, key), at(after, key), (value, document) => {
      if (typeof value !== "string") return valueInWords(value);
      if (key === "when") return conditionSentence(value, document);
      if (key === "from" || key === "to" || key === "parent") return nameOf(value);
      return CHOICES[`${key} ${value}`]?.() ?? (key === "port" ? t(value) : value);
    });

  function settingDetails(field: Field | undefined, name: string, before: Value, after: Value): Detail[] {
    const label = field ? t(field.label) : name;
    const [was, is] = [before, after].map((value) => (field?.kind === "inputs" ? inputsByName(value) : (value ?? {})));
    if (!isObject(was) || !isObject(is)) {
      const say: Say = (value, document) =>
        field && typeof value !== "object" ? settingInWords(field, value, document) : inWords(value, document);
      return [detail(label, before, after, say)];
    }
    const keys = changedKeys(was, is);
    if (keys.length === 0) {
      return [
        detail(label, Object.keys(was).map(keyLabel).join(", "), Object.keys(is).map(keyLabel).join(", "), inWords),
      ];
    }
    return keys.map((key) => detail(`${label} › ${keyLabel(key)}`, at(was, key), at(is, key), inWords));
  }

  function nodeDetails({ before, after }: Difference<FlowNode>): Detail[] {
    const fields = types[(after ?? before)!.type]?.fields;
    const settings = changedKeys(before?.config, after?.config).flatMap((name) => {
      const field = fields?.find((field) => field.name === name);
      return settingDetails(field, name, at(before?.config, name), at(after?.config, name));
    });
    const keys = before && after ? changedKeysOfPart(before, after).filter((key) => key !== "config") : [];
    return [...keys.map((key) => keyDetail(key, before, after)), ...settings];
  }

  function edgeDetails({ before, after }: Difference<Tried>): Detail[] {
    const keys =
      before && after ? changedKeysOfPart(before, after) : ["port", "when"].filter((key) => at(before ?? after, key));
    return keys.map((key) => keyDetail(key, before, after));
  }

  const flowDetails = [
    ...changedKeys(older, newer)
      .filter((key) => key === "name" || key === "description")
      .map((key) => keyDetail(key, older, newer)),
    ...changedKeys(older.settings, newer.settings).map((key) => keyDetail(key, older.settings, newer.settings)),
  ];
  const flow: Change = { kind: "flow", id: "", state: "changed", title: t("The flow"), details: flowDetails };

  return [
    ...(flowDetails.length ? [flow] : []),
    ...diff.nodes.map((node) => change("node", node, nameOf(node.id), nodeDetails(node))),
    ...diff.edges.map((edge) => {
      const { from, to } = (edge.after ?? edge.before)!;
      return change("edge", edge, `${nameOf(from)} → ${nameOf(to)}`, edgeDetails(edge));
    }),
    ...diff.notes.map((note) =>
      change("note", note, t("Note"), [detail(t("Text"), at(note.before, "text"), at(note.after, "text"), String)]),
    ),
  ];
}

function change(kind: Change["kind"], { id, state }: Difference<unknown>, title: string, details: Detail[]): Change {
  return { kind, id, state, title, details };
}

/** Never shortened: the difference may lie at the very end. */
function inWords(value: Value, document: FlowDocument): string {
  if (typeof value === "string") return templateLabel(value, document);
  if (Array.isArray(value)) return value.map((item) => inWords(item, document)).join("; ");
  if (!isObject(value)) return valueInWords(value);
  return Object.entries(value)
    .map(([key, inner]) => `${keyLabel(key)}: ${inWords(inner, document)}`)
    .join(", ");
}

function inputsByName(inputs: Value): ValueObject {
  const declared = Array.isArray(inputs) ? (inputs.filter(isObject) as DeclaredInput[]) : [];
  return Object.fromEntries(declared.map(({ name, ...rest }) => [name, rest]));
}
