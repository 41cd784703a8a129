/** A document as shapes: everything that the canvas draws, as plain data. */
import type { FlowDocument, FlowEdge, FlowNode, NodeTypes } from "../../api/flow";
import { groupBy } from "../../document/groupBy";
import { bodiesOf, type Part } from "../../document/structure";
import { boxesOf, CARD, hasPortRow, noteBox, noteLines, type Boxes } from "./boxes";
import { captionBox } from "./captions";
import { around, bottom, centre, type Box, type Point } from "./geometry";
import { routeAll } from "./routing";
import type { Caption, NodeWords, PortWords, Wording } from "./wording";

/** A port's place is measured from its node's corner. */
export type PortShape = PortWords & Point;

export interface NodeShape {
  kind: "node";
  id: string;
  box: Box;
  form: "card" | "terminal" | "loop";
  /** How many loops it is inside. */
  depth: number;
  parent?: string;
  type: string;
  family: string;
  name: string;
  summary: string;
  ports: PortShape[];
  portRow: boolean;
  disabled: boolean;
  /** A loop with nothing in it. */
  empty: boolean;
}

export interface EdgeShape {
  kind: "edge";
  id: string;
  box: Box;
  from: string;
  to: string;
  /** Of the nodes at its ends. */
  names: { from: string; to: string };
  port?: string;
  points: Point[];
  caption?: Caption & Box;
}

export interface NoteShape {
  kind: "note";
  id: string;
  box: Box;
  lines: string[];
  /** Its first line stands alone above more, and reads as a heading. */
  headed: boolean;
}

export type Shape = NodeShape | EdgeShape | NoteShape;

export interface Scene {
  nodes: ReadonlyMap<string, NodeShape>;
  edges: EdgeShape[];
  notes: NoteShape[];
}

/** Edges keep this far from a card's corners. */
const CORNER = 32;
/** Where several edges arrive, those from a side come in this far from the middle. */
const SIDE_ENTRY = 48;

export const shapesOf = (scene: Scene): Shape[] => [...scene.notes, ...scene.nodes.values(), ...scene.edges];

export const findShape = (scene: Scene, { kind, id }: Part): Shape | undefined =>
  kind === "node" ? scene.nodes.get(id) : scene[`${kind}s`].find((shape) => shape.id === id);

export const boundsOf = (scene: Scene): Box =>
  around(
    shapesOf(scene).flatMap((shape) =>
      shape.kind === "edge" && shape.caption ? [shape.box, shape.caption] : [shape.box],
    ),
  );

function portShapes({ ports }: NodeWords, { width, height }: Box): PortShape[] {
  const below = ports.filter((port) => port.name !== "error").length;
  return ports.map((port, index) =>
    port.name === "error"
      ? { ...port, x: width, y: CARD.height / 2 }
      : { ...port, x: Math.round((width * (index + 0.5)) / below), y: height },
  );
}

function nodeShapes(document: FlowDocument, types: NodeTypes, wording: Wording, boxes: Boxes) {
  const bodies = bodiesOf(document, types);
  const shapes = new Map<string, NodeShape>();
  const add = (node: FlowNode, parent: string | undefined, depth: number) => {
    const [type, box, words] = [types[node.type], boxes.get(node.id)!, wording.nodes.get(node.id)!];
    const terminal = node.type === "start" || words.ports.length === 0;
    shapes.set(node.id, {
      kind: "node",
      id: node.id,
      box,
      form: type?.container ? "loop" : terminal ? "terminal" : "card",
      depth,
      parent,
      type: node.type,
      family: type?.family ?? "flow",
      name: words.name,
      summary: words.summary,
      ports: portShapes(words, box),
      portRow: hasPortRow(type, node),
      disabled: Boolean(node.disabled),
      empty: Boolean(type?.container) && !bodies.has(node.id),
    });
    for (const inner of bodies.get(node.id) ?? []) add(inner, node.id, depth + 1);
  };
  for (const node of bodies.get(undefined) ?? []) add(node, undefined, 0);
  return shapes;
}

/** Where an edge from this port begins on the canvas. */
export function outletPoint({ box, ports }: NodeShape, name: string | undefined): Point {
  const port = ports.find((port) => port.name === name);
  return port ? { x: box.x + port.x, y: box.y + port.y } : { x: box.x + Math.round(box.width / 2), y: bottom(box) };
}

/** `arriving` are all the edges into the target. */
function endsOf(edge: FlowEdge, source: NodeShape, target: Box, arriving: readonly FlowEdge[]) {
  const start = outletPoint(source, edge.port);
  const sideways = start.y < bottom(source.box);
  const middle = Math.round(centre(target).x);
  const overhead = !sideways && start.y < target.y && Math.abs(start.x - middle) <= target.width / 2 - CORNER;
  const side = start.x > middle ? 1 : -1;
  const fromSides = [SIDE_ENTRY, target.width / 2 - CORNER, -SIDE_ENTRY].map((aside) => middle + side * aside);
  const usual = overhead ? [start.x] : arriving.length > 1 ? [] : [middle];
  // Edges between the same two nodes enter apart, or the caption of one would seem to hold for both.
  const portX = ({ port }: FlowEdge) => outletPoint(source, port).x;
  const twins = arriving.filter(({ from }) => from === edge.from).sort((a, b) => portX(a) - portX(b));
  const apart = twins.length > 1 && twins.some((twin) => twin.when || twin.label);
  const entries = apart
    ? [Math.round(target.x + (target.width * (twins.indexOf(edge) + 0.5)) / twins.length)]
    : [...usual, ...(arriving.length > 1 ? fromSides : [])];
  return { start, sideways, entries, source: source.box, target };
}

function edgeShapes(
  edges: readonly FlowEdge[],
  nodes: Scene["nodes"],
  wording: Wording,
  routed?: ReadonlyMap<string, EdgeShape>,
): EdgeShape[] {
  const scopes = groupBy(nodes.values(), (node) => node.parent);
  const neighbours = new Map([...scopes].map(([scope, shapes]) => [scope, shapes.map((shape) => shape.box)]));
  const arriving = groupBy(edges, (edge) => edge.to);
  const drawn = edges.filter(({ from, to }) => nodes.has(from) && nodes.has(to));
  const routes = routeAll(
    drawn
      .filter(({ id }) => !routed?.has(id))
      .map((edge) => {
        const source = nodes.get(edge.from)!;
        const ends = endsOf(edge, source, nodes.get(edge.to)!.box, arriving.get(edge.to)!);
        return { ...ends, neighbours: neighbours.get(source.parent)! };
      }),
  );
  const captions: Box[] = [];
  let next = 0;
  return drawn.map(({ id, from, to, port }) => {
    if (routed?.has(id)) return routed.get(id)!;
    const [source, target, points] = [nodes.get(from)!, nodes.get(to)!, routes[next++]!];
    const words = wording.captions.get(id);
    const taken = [neighbours.get(source.parent)!, captions];
    const caption = words && { ...words, ...captionBox(points, words.width, taken) };
    if (caption) captions.push(caption);
    const box = around(points.map((point) => ({ ...point, width: 0, height: 0 })));
    return { kind: "edge", id, box, from, to, names: { from: source.name, to: target.name }, port, points, caption };
  });
}

const noteShapes = ({ notes = [] }: FlowDocument): NoteShape[] =>
  notes.map((note) => {
    const lines = noteLines(note);
    return {
      kind: "note",
      id: note.id,
      box: noteBox(note),
      lines,
      headed: Boolean(note.text?.startsWith(`${lines[0]}\n`)),
    };
  });

export function sceneOf(document: FlowDocument, types: NodeTypes, wording: Wording): Scene {
  const nodes = nodeShapes(document, types, wording, boxesOf(document, types));
  return { nodes, edges: edgeShapes(document.edges, nodes, wording), notes: noteShapes(document) };
}

/**
 * One frame of a drag, in which `document` differs from what `still` shows only by what has moved. The other edges
 * keep their routes until the drop. `held` are loops that keep their box, so that a node can be dragged out of them.
 */
export function sceneInMotion(
  still: Scene,
  document: FlowDocument,
  types: NodeTypes,
  wording: Wording,
  held?: Boxes,
): Scene {
  const nodes = nodeShapes(document, types, wording, boxesOf(document, types, held));
  const moved = new Set<string>();
  for (const [id, { box }] of nodes) {
    const before = still.nodes.get(id)!;
    if (box.x === before.box.x && box.y === before.box.y) nodes.set(id, before);
    else moved.add(id);
  }
  const routed = new Map(
    still.edges.filter(({ from, to }) => !moved.has(from) && !moved.has(to)).map((edge) => [edge.id, edge]),
  );
  return { nodes, edges: edgeShapes(document.edges, nodes, wording, routed), notes: noteShapes(document) };
}
