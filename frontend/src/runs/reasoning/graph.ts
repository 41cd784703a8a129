/** Who can reach whom in a flow. */
import type { FlowDocument, FlowEdge } from "../../api/flow";
import { groupBy } from "../../document/groupBy";

const indexes = new WeakMap<FlowDocument, Map<string, FlowEdge[]>>();

export function edgesInto(document: FlowDocument, node: string): FlowEdge[] {
  if (!indexes.has(document))
    indexes.set(
      document,
      groupBy(document.edges, (edge) => edge.to),
    );
  return indexes.get(document)!.get(node) ?? [];
}

/** `node` and all that lead to it, never entering a node of `barred`. */
export function leadingTo(document: FlowDocument, node: string, barred: ReadonlySet<string>): Set<string> {
  const found = new Set(barred.has(node) ? [] : [node]);
  for (const to of found) for (const { from } of edgesInto(document, to)) if (!barred.has(from)) found.add(from);
  return found;
}

/**
 * `node` and those that every way to it passes. They all lie on any one way, and a node on that way is among them
 * unless a detour leads round it.
 */
export function alwaysPassed(document: FlowDocument, node: string): Set<string> {
  const beginnings = new Set(
    document.nodes
      .filter(({ id, type, parent }) => (parent ? edgesInto(document, id).length === 0 : type === "start"))
      .map(({ id }) => id),
  );
  const way = wayBack(document, node, beginnings);
  const places = new Map(way.map((id, place) => [id, place]));
  const passed = new Set([node]);
  const seen = new Set(way);
  let furthest = 0;
  way.forEach((id, place) => {
    if (furthest <= place) passed.add(id);
    const detour = [id];
    for (const to of detour) {
      if (beginnings.has(to)) furthest = Infinity;
      for (const { from } of edgesInto(document, to)) {
        furthest = Math.max(furthest, places.get(from) ?? 0);
        if (!seen.has(from)) detour.push(from);
        seen.add(from);
      }
    }
  });
  return passed;
}

/** From `node` back to the nearest beginning. */
function wayBack(document: FlowDocument, node: string, beginnings: ReadonlySet<string>): string[] {
  const onward = new Map<string, string | undefined>([[node, undefined]]);
  for (const to of onward.keys()) {
    if (beginnings.has(to)) {
      const way = [];
      for (let id: string | undefined = to; id !== undefined; id = onward.get(id)) way.push(id);
      return way.reverse();
    }
    for (const { from } of edgesInto(document, to)) if (!onward.has(from)) onward.set(from, to);
  }
  return [node];
}
