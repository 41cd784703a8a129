/** Both runs' paths on one canvas. */
import type { FlowDocument, NodeTypes } from "../api/flow";
import type { States } from "../canvas/FlowView";
import { diff } from "../versions/diff";
import { overlay } from "../versions/overlay";
import type { Cause, Side } from "./api";

export interface Shown extends Side {
  name: string;
  document: FlowDocument;
  /** Absent for a run that only would have been. */
  runId?: number;
}

/** What only one of them did is marked with that one's name. */
export function bothPaths(before: Shown, after: Shown, cause: Cause | null, types: NodeTypes) {
  const lost = new Set(cause?.lost.flatMap(({ id, to }) => [id, to.id]));
  function states(first: Record<string, string>, second: Record<string, string>, badged: boolean): States {
    const only = (state: string, { name }: Shown) => ({ state, badge: badged ? name : undefined });
    return Object.fromEntries([
      // What a replay did not get to, it may still have done.
      ...Object.keys(first).map((id) => [
        id,
        after.status || lost.has(id) ? only("removed", before) : { state: "idle" },
      ]),
      ...Object.entries(second).map(([id, state]) => [
        id,
        Object.hasOwn(first, id) ? { state } : only("changed", after),
      ]),
    ]);
  }
  const taken = ({ edges }: Side) => Object.fromEntries(edges.map((id) => [id, "taken"]));
  return {
    document: overlay(after.document, diff(before.document, after.document), types),
    nodeStates: states(before.nodes, after.nodes, true),
    edgeStates: states(taken(before), taken(after), false),
  };
}
