/** A diff in words. */
import type { Field, FlowDocument, FlowNode, NodeTypes } from "../api/flow";
import { isObject, stringifyJson, type Value, type ValueObject } from "../api/json";
import { conditionSentence, settingInWords } from "../fields/sentence";
import { keyLabel, valueInWords } from "../fields/values/labels";
import { t } from "../i18n";
import { changedKeys, changedKeysOfPart, type Diff, type Difference, type State, type Tried } from "./diff";
import { choiceInWords, inputInWords, inWords, labelOf } from "./words";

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

type Say = (value: Value, document: FlowDocument) => string;

const at = (holder: object | undefined, key: string) => (holder as ValueObject | undefined)?.[key] ?? null;

export function changesOf(diff: Diff, older: FlowDocument, newer: FlowDocument, types: NodeTypes): Change[] {
  const teller = new Teller(older, newer, types);
  const ofFlow = [
    ...diff.heading.map((key) => teller.key(key, older, newer)),
    ...diff.settings.map((key) => teller.key(key, older.settings, newer.settings)),
  ];
  const flow: Change = { kind: "flow", id: "", state: "changed", title: t("The flow"), details: ofFlow };
  return [
    ...(ofFlow.length ? [flow] : []),
    ...diff.nodes.map((node) => teller.node(node)),
    ...diff.edges.map((edge) => teller.edge(edge)),
    ...diff.notes.map(({ id, state, before, after }): Change => {
      return { kind: "note", id, state, title: t("Note"), details: [teller.key("text", before, after)] };
    }),
  ];
}

/** Each side is put into words with its own document, whose names its formulas use. */
class Teller {
  private readonly nodes: Map<string, FlowNode>;

  constructor(
    private readonly older: FlowDocument,
    private readonly newer: FlowDocument,
    private readonly types: NodeTypes,
  ) {
    this.nodes = new Map([...older.nodes, ...newer.nodes].map((node) => [node.id, node]));
  }

  node({ id, state, before, after }: Difference<FlowNode>): Change {
    const fields = this.types[this.nodes.get(id)!.type]?.fields;
    const keys = before && after ? changedKeysOfPart(before, after).filter((key) => key !== "config") : [];
    const settings = changedKeys(before?.config, after?.config).flatMap((name) => {
      const field = fields?.find((field) => field.name === name);
      return this.setting(field, name, at(before?.config, name), at(after?.config, name));
    });
    const details = [...keys.map((key) => this.key(key, before, after)), ...settings];
    return { kind: "node", id, state, title: this.name(id), details };
  }

  edge({ id, state, before, after }: Difference<Tried>): Change {
    const edge = (after ?? before)!;
    const keys = before && after ? changedKeysOfPart(before, after) : ["port", "when"].filter((key) => at(edge, key));
    const title = `${this.name(edge.from)} → ${this.name(edge.to)}`;
    return { kind: "edge", id, state, title, details: keys.map((key) => this.key(key, before, after)) };
  }

  key(key: string, before: object | undefined, after: object | undefined): Detail {
    return this.detail(labelOf(key), at(before, key), at(after, key), (value, document) => {
      if (typeof value !== "string") return valueInWords(value);
      if (key === "when") return conditionSentence(value, document);
      return key === "from" || key === "to" || key === "parent" ? this.name(value) : choiceInWords(key, value);
    });
  }

  /** A setting that holds named values is told value by value. */
  private setting(field: Field | undefined, name: string, before: Value, after: Value): Detail[] {
    const label = field ? t(field.label) : name;
    const areInputs = field?.kind === "inputs";
    const [was, is] = [before, after].map((value) => (areInputs ? byName(value) : (value ?? {})));
    if (!isObject(was) || !isObject(is)) {
      const say: Say = (value, document) =>
        field && typeof value !== "object" ? settingInWords(field, value, document) : inWords(value, document);
      return [this.detail(label, before, after, say)];
    }
    const say = areInputs ? inputInWords : inWords;
    const values = changedKeys(was, is).map((key) =>
      this.detail(`${label} › ${keyLabel(key)}`, at(was, key), at(is, key), say),
    );
    const names = (holder: ValueObject) => Object.keys(holder).map(keyLabel).join(", ");
    return values.length ? values : [{ label, before: names(was), after: names(is) }];
  }

  /** Words leave things out. Where that hides the difference, both sides are shown as they are written. */
  private detail(label: string, was: Value, is: Value, say: Say): Detail {
    const [before, after] = [was === null ? "" : say(was, this.older), is === null ? "" : say(is, this.newer)];
    if (before !== after) return { label, before, after };
    const written = (value: Value) =>
      typeof value === "string" && typeof was === typeof is ? value : stringifyJson(value);
    return { label, before: written(was), after: written(is) };
  }

  private name(id: string): string {
    const node = this.nodes.get(id);
    return node?.name || t(this.types[node?.type ?? ""]?.title ?? id);
  }
}

function byName(inputs: Value): ValueObject {
  const named = (Array.isArray(inputs) ? inputs : []).filter(isObject);
  return Object.fromEntries(named.flatMap((input) => (typeof input.name === "string" ? [[input.name, input]] : [])));
}
