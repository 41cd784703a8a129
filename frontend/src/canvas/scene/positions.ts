/** Gives positions to a document that lacks some or all of them. */
import type { FlowDocument, NodeTypes } from "../../api/flow";
import { normalised } from "../../document/normalise";
import { boxesOf, noteBox } from "./boxes";
import { freeSpot, spotFor } from "./places";

/** Leaves alone what has a place. */
export function withPositions(document: FlowDocument, types: NodeTypes): FlowDocument {
  let result = document;
  document.nodes.forEach((node, at) => {
    if (node.position) return;
    result = { ...result, nodes: result.nodes.with(at, { ...node, position: spotFor(node, result, types) }) };
  });
  document.notes?.forEach((note, at) => {
    if (note.position) return;
    const others = [
      ...boxesOf(result, types).values(),
      ...result.notes!.filter((other) => other.position).map(noteBox),
    ];
    result = { ...result, notes: result.notes!.with(at, { ...note, position: freeSpot(noteBox(note), others) }) };
  });
  return result;
}

/** A flow that came from a file has mostly no positions: it is laid out as a whole. */
export const needsLayout = (document: FlowDocument) =>
  document.nodes.filter((node) => !node.position).length > Math.max(1, document.nodes.length / 2);

export async function tidied(document: FlowDocument, types: NodeTypes): Promise<FlowDocument> {
  const { tidy } = await import("./layout");
  return tidy(document, types);
}

/** A document from the server, ready to draw. */
export async function positioned(given: FlowDocument, types: NodeTypes): Promise<FlowDocument> {
  const document = normalised(given);
  return needsLayout(document) ? tidied(document, types) : withPositions(document, types);
}
