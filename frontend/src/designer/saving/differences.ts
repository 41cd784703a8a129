/** A conflict in the user's words: what it is about, and what each side made of it. */
import type { FlowDocument, FlowEdge, FlowNode, NodeTypes } from "../../api/flow";
import { isObject, stringifyJson } from "../../api/json";
import { titleOf, whenInWords } from "../../canvas/scene/wording";
import { equal } from "../../document/equal";
import { findNode } from "../../document/structure";
import { summarise } from "../../fields/sentence";
import { t } from "../../i18n";
import type { Conflict } from "./conflicts";

export interface Difference {
  label: string;
  mine: string;
  theirs: string;
}

const LABELS: Record<string, string> = {
  name: t("Name"),
  description: t("Description"),
  settings: t("Settings"),
  nodes: t("Order of the nodes"),
  edges: t("Order of the edges"),
  text: t("Text"),
  from: t("From"),
  to: t("To"),
  port: t("Leaves by"),
  when: t("Condition"),
  label: t("Label"),
  parent: t("Inside"),
};

function plain(value: unknown): string {
  if (value === undefined || value === null || value === "") return t("Not set");
  if (!isObject(value)) return typeof value === "string" ? value : stringifyJson(value);
  return Object.entries(value)
    .map(([name, inner]) => `${name}: ${plain(inner)}`)
    .join("\n");
}

/** `documents` are searched in turn for the name of a node, which one side may have deleted. */
export function describe(conflict: Conflict, documents: FlowDocument[], types: NodeTypes) {
  const document = documents[0]!;
  const nodeName = (id: string) => {
    const node = documents.map((each) => findNode(each, id)).find(Boolean);
    return node ? titleOf(node, types) : id;
  };
  const edgeName = (edge: FlowEdge) => `${nodeName(edge.from)} → ${nodeName(edge.to)}`;
  const inWords = (key: string, value: unknown) => {
    if (typeof value !== "string") return plain(value);
    if (key === "when") return whenInWords(value, document);
    return ["from", "to", "parent"].includes(key) ? nodeName(value) : plain(value);
  };
  const compare = (mine: object, theirs: object, labelOf: (key: string) => string | undefined): Difference[] =>
    Object.keys({ ...mine, ...theirs }).flatMap((key) => {
      const [my, their] = [mine, theirs].map((side) => (side as Record<string, unknown>)[key]);
      if (key === "position" || key === "config" || equal(my, their)) return [];
      return { label: labelOf(key) ?? key, mine: inWords(key, my), theirs: inWords(key, their) };
    });

  if (conflict.kind === "flow") {
    const listed = (side: unknown) =>
      Array.isArray(side)
        ? (side as (FlowNode | FlowEdge)[])
            .map((part) => ("from" in part ? edgeName(part) : nodeName(part.id)))
            .join("\n")
        : plain(side);
    const label = LABELS[conflict.id] ?? conflict.id;
    return {
      title: t("The flow"),
      differences: [{ label, mine: listed(conflict.mine), theirs: listed(conflict.theirs) }],
    };
  }

  const part = (conflict.mine ?? conflict.theirs)!;
  const type = "type" in part ? types[part.type] : undefined;
  const title = "type" in part ? titleOf(part, types) : "from" in part ? edgeName(part) : t("Note");
  if (!conflict.mine || !conflict.theirs) {
    const gist =
      "type" in part
        ? type && summarise(part, type, document)
        : "from" in part
          ? inWords("when", part.when)
          : part.text;
    const side = (present: unknown) => (present ? gist || t("Kept") : t("Deleted"));
    return { title, differences: [{ label: "", mine: side(conflict.mine), theirs: side(conflict.theirs) }] };
  }
  const fieldLabel = (name: string) => t(type?.fields.find((field) => field.name === name)?.label ?? name);
  const settings =
    conflict.kind === "node" ? compare(conflict.mine.config ?? {}, conflict.theirs.config ?? {}, fieldLabel) : [];
  return { title, differences: [...compare(conflict.mine, conflict.theirs, (key) => LABELS[key]), ...settings] };
}
