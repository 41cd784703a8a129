import type { FlowDocument, FlowEdge, FlowNode, Note } from "../api/flow";

function plain<P extends FlowNode | FlowEdge | Note>(part: P): P {
  const entries = Object.entries(part).flatMap(([key, value]) => {
    if (value === null) return [];
    return [[key, key === "position" ? { x: Number(String(value.x)) || 0, y: Number(String(value.y)) || 0 } : value]];
  });
  return Object.fromEntries(entries) as P;
}

/**
 * A draft comes back as it was written, and a file can say more than the types allow: no list for an empty one,
 * null for a key left out, half a position, or one with more digits than a float holds.
 */
export const normalised = (document: FlowDocument): FlowDocument => ({
  ...document,
  nodes: (document.nodes ?? []).map(plain),
  edges: (document.edges ?? []).map(plain),
  notes: document.notes?.map(plain),
});
