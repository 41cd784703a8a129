/** Which nodes can have run before a place in a flow. */
import type { FlowDocument, FlowNode } from "../../api/flow";
import { groupBy } from "../../document/groupBy";

/** Where a formula is worked out: as a node starts, unless it says otherwise. */
export interface Place {
  node: string;
  /** On an edge that leaves the node, by `port` if that is known. */
  after?: boolean;
  port?: string;
  /** At the end of each pass of this loop. */
  perPass?: boolean;
}

/** A node, and the ways in which it can have ended on the way here. */
export interface Earlier {
  node: FlowNode;
  succeeded: boolean;
  failed: boolean;
  /** In the body of a finished `repeat`, which hands on only its variables. */
  variablesOnly: boolean;
}

/** The loops round a place, innermost first. */
export function loopsAround(document: FlowDocument, place: Place): FlowNode[] {
  const byId = (id?: string) => document.nodes.find((node) => node.id === id);
  const loops = new Set<FlowNode>();
  let loop = byId(place.perPass ? place.node : byId(place.node)?.parent);
  for (; loop && !loops.has(loop); loop = byId(loop.parent)) loops.add(loop);
  return [...loops];
}

/** Nearest first. */
export function earlierNodes(document: FlowDocument, place: Place): Earlier[] {
  const nodes = new Map(document.nodes.map((node) => [node.id, node]));
  const arriving = groupBy(document.edges, (edge) => edge.to);
  const bodies = groupBy(document.nodes, (node) => node.parent);
  const found = new Map<string, Earlier>();

  function add(id: string, port?: string, variablesOnly = false): void {
    const node = nodes.get(id);
    if (!node) return;
    const earlier = found.get(id) ?? { node, succeeded: false, failed: false, variablesOnly };
    earlier[port === "error" ? "failed" : "succeeded"] = true;
    found.set(id, earlier);
  }

  if (place.after) add(place.node, place.port);
  if (place.perPass) for (const inner of bodies.get(place.node)?.toReversed() ?? []) add(inner.id);
  const visited = new Set([place.node, ...loopsAround(document, place).map((loop) => loop.id)]);
  for (const id of visited) {
    for (const edge of arriving.get(id) ?? []) {
      add(edge.from, edge.port);
      visited.add(edge.from);
    }
  }
  for (const { node, succeeded } of found.values()) {
    if (node.type !== "repeat" || !succeeded) continue;
    for (const inner of bodies.get(node.id) ?? []) add(inner.id, undefined, true);
  }
  return [...found.values()];
}
