/** Finds places for nodes and notes that have none. */
import type { FlowDocument, FlowNode, NodeTypes } from "../../api/flow";
import { boxesOf, GAP, LOOP_PADDING, noteBox, sizeOf } from "./boxes";
import { around, bottom, centre, onGrid, overlaps, right, type Box, type Point } from "./geometry";

/** The wanted place, or the nearest to its right that is clear of `others`. */
export function freeSpot(wanted: Box, others: readonly Box[]): Point {
  let box = { ...wanted, x: onGrid(wanted.x), y: onGrid(wanted.y) };
  const inTheWay = () => others.find((other) => overlaps(box, other, GAP.y / 3));
  for (let other = inTheWay(); other; other = inTheWay()) box = { ...box, x: onGrid(right(other) + GAP.x) };
  return { x: box.x, y: box.y };
}

/** A free place for `node`: under the node that leads to it, or else under everything in its scope. */
export function spotFor(node: FlowNode, document: FlowDocument, types: NodeTypes, gap = GAP.y): Point {
  const placed = document.nodes.filter((other) => other.position && other.id !== node.id);
  const boxes = boxesOf({ ...document, nodes: placed }, types);
  const scope = placed.filter((other) => other.parent === node.parent).map((other) => boxes.get(other.id)!);
  const loop = boxes.get(node.parent ?? "");
  if (loop && scope.length === 0) return { x: loop.x + LOOP_PADDING.left, y: loop.y + LOOP_PADDING.top };

  const arriving = document.edges.find((edge) => edge.to === node.id && boxes.has(edge.from));
  const above = arriving ? boxes.get(arriving.from)! : around(scope);
  const size = sizeOf(types[node.type]);
  const x = arriving?.port === "error" ? right(above) + GAP.x : centre(above).x - size.width / 2;
  return freeSpot({ ...size, x, y: bottom(above) + gap }, scope);
}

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

export const positioned = async (document: FlowDocument, types: NodeTypes) =>
  needsLayout(document) ? tidied(document, types) : withPositions(document, types);
