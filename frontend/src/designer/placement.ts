/** Edits that depend on where things lie: a new node gets a place, and its neighbours make room. */
import type { FixEdit, FlowDocument, FlowNode, NodeType, NodeTypes } from "../api/flow";
import { boxesOf, GAP, noteBox, sizeOf } from "../canvas/scene/boxes";
import { around, bottom, centre, onGrid, overlaps, right, type Box, type Point } from "../canvas/scene/geometry";
import { freeSpot, spotFor } from "../canvas/scene/places";
import { withPositions } from "../canvas/scene/positions";
import { addEdge, addNode, changeNode, insertOnEdge, moveBy, newEdge } from "../document/edits";
import { applyFix } from "../document/fixes";
import { freeName, newId } from "../document/ids";
import { edgesAt, findEdge, findNode, idsOf, mainOutlet, type Outlet, type Part } from "../document/structure";
import { mayBeInLoop, moveInto, outermost } from "../document/wiring";
import { t } from "../i18n";

/** Where a new node goes. `at` is the middle of its heading; without it, a place is found. */
export type Slot = { edge: string } | { outlet: Outlet; at?: Point } | { loop?: string; at?: Point };

/** Below a fork there must be room for the edges' captions. */
const FORK_GAP = 104;

export const nodeParts = (nodes: readonly { id: string }[]): Part[] => nodes.map(({ id }) => ({ kind: "node", id }));

function scopeOf(document: FlowDocument, slot: Slot): string | undefined {
  if ("edge" in slot) return findNode(document, findEdge(document, slot.edge)?.from)?.parent;
  return "outlet" in slot ? findNode(document, slot.outlet.from)?.parent : slot.loop;
}

export function suits(type: NodeType, slot: Slot, document: FlowDocument): boolean {
  if (scopeOf(document, slot) && !mayBeInLoop(type)) return false;
  if (type.type === "start")
    return !("edge" in slot || "outlet" in slot) && !document.nodes.some((node) => node.type === "start");
  return !("edge" in slot) || Object.keys(type.ports).length > 0;
}

/** Where a node goes if the user does not point at a place: after the selected node, or on the selected edge. */
export function slotAfter(document: FlowDocument, selection: readonly Part[], types: NodeTypes): Slot {
  const [part, more] = selection;
  if (!part || more) return {};
  if (part.kind === "edge") return { edge: part.id };
  const node = part.kind === "node" ? findNode(document, part.id) : undefined;
  const outlet = node && mainOutlet(node, types);
  return outlet ? { outlet } : { loop: node?.parent };
}

export const newNode = (document: FlowDocument, type: NodeType): FlowNode => ({
  id: newId(type.type),
  type: type.type,
  name: freeName(document, t(type.title)),
});

/** Moves every node of a scope that begins at or past a line. */
function shift(
  document: FlowDocument,
  types: NodeTypes,
  scope: string | undefined,
  axis: "x" | "y",
  from: number,
  by: number,
) {
  if (by <= 0) return document;
  const boxes = boxesOf(document, types);
  const past = document.nodes.filter((node) => node.parent === scope && boxes.get(node.id)![axis] >= from);
  return moveBy(document, nodeParts(past), { x: 0, y: 0, [axis]: onGrid(by) });
}

/** After an edit, pushes away the neighbours of each loop that grew into them, and notes where the loop now begins. */
export function withRoom(before: FlowDocument, after: FlowDocument, types: NodeTypes): FlowDocument {
  const were = boxesOf(before, types);
  let result = after;
  for (const id of boxesOf(after, types).keys()) {
    const [loop, was] = [findNode(result, id)!, were.get(id)];
    if (!types[loop.type]?.container) continue;
    const boxes = boxesOf(result, types);
    const box = boxes.get(id)!;
    if (loop.position?.x !== box.x || loop.position.y !== box.y)
      result = changeNode(result, id, { position: { x: box.x, y: box.y } });
    if (!was || (box.width <= was.width && box.height <= was.height)) continue;
    const crowded = result.nodes
      .filter((node) => node.parent === loop.parent && node.id !== id)
      .map((node) => boxes.get(node.id)!)
      .filter((other) => overlaps(box, other, GAP.y - 1));
    if (crowded.some((other) => other.y >= bottom(was)))
      result = shift(result, types, loop.parent, "y", bottom(was), bottom(box) - bottom(was));
    if (crowded.some((other) => other.y < bottom(was) && other.x >= right(was)))
      result = shift(result, types, loop.parent, "x", right(was), right(box) - right(was));
  }
  return result;
}

function onEdge(document: FlowDocument, node: FlowNode, edgeId: string, types: NodeTypes): FlowDocument {
  const edge = findEdge(document, edgeId);
  const boxes = boxesOf(document, types);
  const [source, target] = [boxes.get(edge?.from ?? ""), boxes.get(edge?.to ?? "")];
  if (!edge || !source || !target) return document;
  const inserted = (base: FlowDocument, position?: Point) => insertOnEdge(base, edgeId, { ...node, position }, types);
  if (target.y < bottom(source)) return inserted(document, spotFor(node, inserted(document), types));

  const size = sizeOf(types[node.type], node);
  const y = bottom(source) + (edgesAt(document, edge).length > 1 ? FORK_GAP : GAP.y);
  const roomy = shift(document, types, node.parent, "y", target.y, y + size.height + GAP.y - target.y);
  // A branch keeps its own column until it meets the others.
  const meets = document.edges.some((other) => other.to === edge.to && other !== edge) && edge.port !== "error";
  const x = centre(meets ? source : target).x - size.width / 2;
  return inserted(roomy, freeSpot({ ...size, x, y }, scopeBoxes(roomy, node.parent, types)));
}

function scopeBoxes(document: FlowDocument, scope: string | undefined, types: NodeTypes, except?: Set<string>): Box[] {
  const boxes = boxesOf(document, types);
  return document.nodes
    .filter((node) => node.parent === scope && !except?.has(node.id))
    .map((node) => boxes.get(node.id)!);
}

function afterOutlet(document: FlowDocument, node: FlowNode, outlet: Outlet, types: NodeTypes): FlowDocument {
  const boxes = boxesOf(document, types);
  const floor = bottom(boxes.get(outlet.from)!);
  const tops = edgesAt(document, outlet).flatMap((edge) => boxes.get(edge.to)?.y ?? []);
  const row = Math.min(...tops.filter((top) => top > floor));
  const forks = Number.isFinite(row);
  const roomy = forks ? shift(document, types, node.parent, "y", row, floor + FORK_GAP - row) : document;
  const wired = addEdge(roomy, newEdge(outlet, node.id));
  return addNode(wired, { ...node, position: spotFor(node, wired, types, forks ? FORK_GAP : GAP.y) });
}

function atPoint(document: FlowDocument, node: FlowNode, at: Point | undefined, types: NodeTypes): FlowDocument {
  const size = sizeOf(types[node.type], node);
  const wanted = at && { ...size, x: onGrid(at.x - size.width / 2), y: onGrid(at.y - sizeOf(undefined).height / 2) };
  const others = scopeBoxes(document, node.parent, types);
  const inLoop = node.parent !== undefined;
  const fits = wanted && !others.some((other) => overlaps(wanted, other, GAP.y / 3)) && (others.length > 0 || !inLoop);
  const position = fits
    ? { x: wanted.x, y: wanted.y }
    : wanted && !inLoop
      ? freeSpot(wanted, others)
      : spotFor(node, document, types);
  return addNode(document, { ...node, position });
}

export function addAt(document: FlowDocument, fresh: FlowNode, slot: Slot, types: NodeTypes): FlowDocument {
  const parent = scopeOf(document, slot);
  const node = { ...fresh, ...(parent && { parent }) };
  if ("edge" in slot) return onEdge(document, node, slot.edge, types);
  if (!("outlet" in slot)) return atPoint(document, node, slot.at, types);
  if (!findNode(document, slot.outlet.from)) return document;
  if (!slot.at) return afterOutlet(document, node, slot.outlet, types);
  return addEdge(atPoint(document, node, slot.at, types), newEdge(slot.outlet, node.id));
}

/** The box round some nodes and notes. */
export function extentOf(document: FlowDocument, parts: readonly Part[], types: NodeTypes): Box {
  const [boxes, notes] = [boxesOf(document, types), idsOf(parts, "note")];
  return around([
    ...[...idsOf(parts, "node")].flatMap((id) => boxes.get(id) ?? []),
    ...(document.notes ?? []).filter((note) => notes.has(note.id)).map(noteBox),
  ]);
}

/** Moves the parts as one to `wanted`, or as far to the right of it as it takes to be clear of their scope. */
export function setDown(document: FlowDocument, parts: readonly Part[], wanted: Point, types: NodeTypes): FlowDocument {
  const [ids, notes] = [idsOf(parts, "node"), idsOf(parts, "note")];
  const scope = outermost(document, ids)[0]?.parent;
  const others = [
    ...scopeBoxes(document, scope, types, ids),
    ...(document.notes ?? []).filter((note) => !notes.has(note.id)).map(noteBox),
  ];
  const extent = extentOf(document, parts, types);
  const spot = freeSpot({ ...extent, ...wanted }, others);
  return moveBy(document, parts, { x: spot.x - extent.x, y: spot.y - extent.y });
}

/** Carries out a fix. The server does not know what room nodes take, so a new one is moved clear of the others. */
export function withFix(document: FlowDocument, edits: readonly FixEdit[], types: NodeTypes): FlowDocument {
  const fixed = withPositions(applyFix(document, edits), types);
  const added = fixed.nodes.filter(({ id }) => !findNode(document, id));
  return added.reduce((result, node) => setDown(result, nodeParts([node]), node.position!, types), fixed);
}

/** Moves nodes into a loop, below its body, or out to the top level. `dropped` ones stay where they are if they can. */
export function rehome(
  document: FlowDocument,
  parts: readonly Part[],
  loop: string | undefined,
  types: NodeTypes,
  dropped = false,
) {
  const ids = idsOf(parts, "node");
  const [first] = outermost(document, ids);
  const moved = moveInto(document, ids, loop);
  if (!first || first.parent === loop || findNode(moved, first.id)!.parent !== loop) return moved;
  const [extent, others] = [extentOf(document, parts, types), scopeBoxes(moved, loop, types, ids)];
  const clear = !others.some((other) => overlaps(extent, other, GAP.y / 3));
  if (dropped && (!loop || (clear && others.length > 0))) return moved;
  if (!loop) return setDown(moved, parts, extent, types);
  const without = { ...moved, nodes: moved.nodes.filter((node) => !ids.has(node.id)) };
  return setDown(moved, parts, spotFor({ ...first, parent: loop }, without, types), types);
}
