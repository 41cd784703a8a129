/** Edits that have to think about edges: what may be connected, and how a gap is closed. */
import type { FlowDocument, FlowEdge, FlowNode } from "../api/flow";
import { t } from "../i18n";
import { changeEdge, changeNode, remove } from "./edits";
import { groupBy } from "./groupBy";
import { ALWAYS, edgesAt, findNode, idsOf, shareOutlet, withContents, type Part } from "./structure";

const twins = (a: FlowEdge, b: FlowEdge) =>
  a.id !== b.id && a.from === b.from && a.to === b.to && a.port === b.port && a.when === b.when;

/** Why the document cannot have this edge, if it cannot. */
export function refusalOf(document: FlowDocument, edge: FlowEdge): string | undefined {
  const [source, target] = [findNode(document, edge.from), findNode(document, edge.to)];
  if (source === target) return t("A node cannot lead straight back to itself.");
  if (target?.type === "start") return t("Nothing can lead to the start.");
  if (source?.parent !== target?.parent)
    return t("An edge cannot cross the border of a loop. Connect the loop itself.");
  if (document.edges.some((other) => twins(other, edge))) return t("These two are already connected.");
  return undefined;
}

export const mayBeInLoop = ({ type }: Pick<FlowNode, "type">) => type !== "start" && type !== "end";

/**
 * Takes the nodes out of the line: an edge into them goes on to where they led.
 * Where they made a choice or forked there is no one such place, and the edge is dropped.
 */
function bypass(document: FlowDocument, ids: ReadonlySet<string>): FlowDocument {
  const onward = groupBy(
    document.edges.filter((edge) => edge.port !== "error"),
    (edge) => edge.from,
  );
  const beyond = (id: string, passed = new Set<string>()): string | undefined => {
    if (!ids.has(id)) return id;
    const [only, other] = onward.get(id) ?? [];
    return only && !other && !only.when && !passed.has(id) ? beyond(only.to, passed.add(id)) : undefined;
  };
  const edges = document.edges.flatMap((edge) => {
    if (ids.has(edge.from) === ids.has(edge.to)) return edge;
    const to = ids.has(edge.to) ? beyond(edge.to) : undefined;
    if (to === undefined || to === edge.from) return [];
    return document.edges.some((other) => twins(other, { ...edge, to })) ? [] : { ...edge, to };
  });
  const kept = new Set(document.edges);
  const repeats = (edge: FlowEdge, at: number) =>
    !kept.has(edge) && edges.slice(0, at).some((other) => twins(other, edge));
  return { ...document, edges: edges.filter((edge, at) => !repeats(edge, at)) };
}

export function removeAndHeal(document: FlowDocument, parts: readonly Part[]): FlowDocument {
  const withoutEdges = remove(
    document,
    parts.filter((part) => part.kind === "edge"),
  );
  return remove(bypass(withoutEdges, withContents(document, idsOf(parts, "node"))), parts);
}

/** Of the nodes, those that are not inside another of them. */
export function outermost(document: FlowDocument, ids: ReadonlySet<string>): FlowNode[] {
  const all = withContents(document, ids);
  return document.nodes.filter((node) => ids.has(node.id) && !all.has(node.parent ?? ""));
}

/** Moves nodes into a loop, or to the top level. No edge may cross a border, so the line that they leave is healed. */
export function moveInto(document: FlowDocument, ids: ReadonlySet<string>, parent: string | undefined): FlowDocument {
  const moving = outermost(document, ids).filter((node) => node.parent !== parent);
  const movingIds = new Set(moving.map((node) => node.id));
  if (parent && (withContents(document, movingIds).has(parent) || !moving.every(mayBeInLoop))) return document;
  return moving.reduce((result, { id }) => changeNode(result, id, { parent }), bypass(document, movingIds));
}

const hasRival = (document: FlowDocument, edge: FlowEdge) =>
  edge.when && edgesAt(document, edge).some((other) => other !== edge && other.when);

/**
 * A lone condition beside plain edges can mean two things. As drawn, it is taken `instead` of them: they become
 * "otherwise". To be taken `also`, they need a condition that always holds, and every one that holds must be taken.
 */
export function companyOf(document: FlowDocument, edge: FlowEdge) {
  const others = edgesAt(document, edge).filter((other) => other.id !== edge.id);
  if (!edge.when || edge.when === ALWAYS || others.length === 0) return undefined;
  // Taking every edge that holds is the whole node's setting, and would undo the order at another of its ports.
  if (
    document.edges.some((other) => other.from === edge.from && !shareOutlet(other, edge) && hasRival(document, other))
  )
    return undefined;
  if (others.every((other) => !other.when)) return { meaning: "instead" as const, others };
  const takesAll = findNode(document, edge.from)?.route === "all";
  return takesAll && others.every((other) => other.when === ALWAYS) ? { meaning: "also" as const, others } : undefined;
}

export function setCompany(document: FlowDocument, edge: FlowEdge, meaning: "also" | "instead"): FlowDocument {
  const also = meaning === "also";
  return (companyOf(document, edge)?.others ?? []).reduce(
    (result, other) => changeEdge(result, other.id, { when: also ? ALWAYS : undefined }),
    changeNode(document, edge.from, { route: also ? "all" : undefined }),
  );
}
