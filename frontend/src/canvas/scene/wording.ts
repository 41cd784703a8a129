/** What each card and edge says. Kept apart from where they lie, since a drag changes only that. */
import type { FlowDocument, FlowEdge, FlowNode, NodeType, NodeTypes } from "../../api/flow";
import { groupBy } from "../../document/groupBy";
import { canLeaveBy, waysOut, type Port } from "../../document/ports";
import { ALWAYS, nameOf, shareOutlet } from "../../document/structure";
import { conditionSentence, summarise } from "../../fields/sentence";
import { t } from "../../i18n";
import type { FullNames } from "../../people/assignees";
import { fitted, textWidth } from "./text";

export interface PortWords {
  name: string;
  label: string;
  /** Shown only while the node is pointed at or selected. */
  quiet: boolean;
  wired: boolean;
  /** Its edges have captions, which say more than its label and need its room. */
  captioned: boolean;
}

export interface NodeWords {
  name: string;
  summary: string;
  ports: PortWords[];
}

export interface Caption {
  text: string;
  /** The text as cut to fit. */
  shown: string;
  /** Its place among the conditions that are tried in turn. */
  order?: number;
  width: number;
}

export interface Wording {
  nodes: ReadonlyMap<string, NodeWords>;
  captions: ReadonlyMap<string, Caption>;
}

export const CAPTION = { height: 28, textSize: 12, longest: 232, padding: 12, orderWidth: 20 };

export const titleOf = (node: FlowNode, types: NodeTypes) => {
  const type = types[node.type];
  return nameOf(node, type && t(type.title));
};

/** A node's ports with their labels. Any node that does work can fail, so it also has `error`. */
export function portsOf(type: NodeType | undefined, node?: FlowNode): Port[] {
  const declared = waysOut(type, node);
  const canFail = declared.length > 0 && type?.type !== "start";
  return canFail ? [...declared, { name: "error", label: t("if it fails") }] : declared;
}

function nodeWords(
  node: FlowNode,
  leaving: readonly FlowEdge[],
  document: FlowDocument,
  types: NodeTypes,
  names?: FullNames,
): NodeWords {
  const type = types[node.type];
  const oftenFails = type?.family === "connect" || type?.outside;
  return {
    name: titleOf(node, types),
    summary: type ? summarise(node, type, document, names) : t("Unknown kind of node"),
    ports: portsOf(type, node).flatMap(({ name, label }) => {
      const edges = leaving.filter((edge) => shareOutlet(edge, { from: node.id, port: name }));
      const [wired, captioned] = [edges.length > 0, edges.some((edge) => edge.when || edge.label)];
      if (!canLeaveBy(name, type, node) && !edges.some((edge) => edge.port === name)) return [];
      return { name, label, wired, captioned, quiet: name === "error" && !wired && !oftenFails };
    }),
  };
}

export const whenInWords = (when: string, document: FlowDocument) =>
  when === ALWAYS ? t("always") : conditionSentence(when, document);

function caption(edge: FlowEdge, source: FlowNode | undefined, leaving: readonly FlowEdge[], document: FlowDocument) {
  const conditions = leaving.filter((other) => other.when && shareOutlet(edge, other));
  const meaning = edge.when ? whenInWords(edge.when, document) : conditions.length > 0 ? t("otherwise") : "";
  const text = edge.label || meaning;
  if (!text) return undefined;
  const order = edge.when && source?.route !== "all" ? conditions.indexOf(edge) + 1 : undefined;
  const shown = fitted(text, CAPTION.textSize, CAPTION.longest);
  const width = textWidth(shown, CAPTION.textSize) + 2 * CAPTION.padding + (order ? CAPTION.orderWidth : 0);
  return { text, shown, order, width: Math.ceil(width) };
}

export function wordingOf(document: FlowDocument, types: NodeTypes, names?: FullNames): Wording {
  const leaving = groupBy(document.edges, (edge) => edge.from);
  const nodes = new Map<string, NodeWords>();
  const captions = new Map<string, Caption>();
  for (const node of document.nodes) {
    const edges = leaving.get(node.id) ?? [];
    nodes.set(node.id, nodeWords(node, edges, document, types, names));
    for (const edge of edges) {
      const said = caption(edge, node, edges, document);
      if (said) captions.set(edge.id, said);
    }
  }
  return { nodes, captions };
}
