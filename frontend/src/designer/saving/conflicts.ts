/** What the server could not merge, and the ways to settle it. */
import type { Flow, FlowDocument, FlowEdge, FlowNode, NodeTypes, Note } from "../../api/flow";
import type { Value } from "../../api/json";
import { paste } from "../../document/clipboard";
import { withoutLooseEnds } from "../../document/replay";
import { withChanges } from "../../fields/settings/withChanges";
import { extentOf, setDown } from "../placement";

/** Null on the side that does not have it. */
type Sides<Kind, Side> = { kind: Kind; id: string; mine: Side | null; theirs: Side | null };

export type Conflict = Sides<"node", FlowNode> | Sides<"edge", FlowEdge> | Sides<"note", Note> | Sides<"flow", Value>;

export interface Clash {
  theirs: Flow;
  /** Everything that could be merged, with their side of each conflict. */
  merged: FlowDocument;
  conflicts: Conflict[];
}

/** With `both`, theirs stays in place and mine is put beside it. */
export type Keep = "mine" | "theirs" | "both";

export const canKeepBoth = ({ kind, mine, theirs }: Conflict) =>
  mine !== null && theirs !== null && (kind === "note" || (kind === "node" && mine.type !== "start"));

/** A deletion is easier to do again than an edit. */
export const suggested = (conflict: Conflict): Keep => (conflict.mine === null ? "theirs" : "mine");

export function keepMine(document: FlowDocument, { kind, id, mine }: Conflict): FlowDocument {
  if (kind === "flow") return withChanges(document, { [id]: mine ?? undefined });
  const parts: readonly { id: string }[] = document[`${kind}s`] ?? [];
  const at = parts.findIndex((part) => part.id === id);
  return { ...document, [`${kind}s`]: parts.toSpliced(at < 0 ? parts.length : at, 1, ...(mine ? [mine] : [])) };
}

function keepBoth(document: FlowDocument, { kind, mine }: Conflict, types: NodeTypes): FlowDocument {
  const nodes = kind === "node" && mine ? [mine] : [];
  const notes = kind === "note" && mine ? [mine] : [];
  const copy = paste(document, { nodes, notes, edges: [] }, nodes[0]?.parent, types);
  return setDown(copy.document, copy.parts, extentOf(copy.document, copy.parts, types), types);
}

export function resolve(
  merged: FlowDocument,
  conflicts: readonly Conflict[],
  choices: readonly Keep[],
  types: NodeTypes,
) {
  const chosen = conflicts.reduce((document, conflict, at) => {
    if (choices[at] === "theirs") return document;
    return choices[at] === "mine" ? keepMine(document, conflict) : keepBoth(document, conflict, types);
  }, merged);
  return withoutLooseEnds(chosen);
}
