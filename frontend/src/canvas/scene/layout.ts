/** Tidy layout, top to bottom. This module brings dagre with it: import it only when it is needed. */
import { Graph, layout } from "@dagrejs/dagre";
import type { FlowDocument, FlowNode, NodeTypes } from "../../api/flow";
import { groupBy } from "../../document/groupBy";
import { bodiesOf } from "../../document/structure";
import { GAP, loopAround, LOOP_PADDING, noteBox, sizeOf } from "./boxes";
import { around, bottom, onGrid, overlaps, right, type Box, type Point } from "./geometry";
import { portsOf, wordingOf, type Wording } from "./wording";

/** The extra height between two rows when an edge there has a caption. */
const CAPTION_ROOM = 44;

type Size = Pick<Box, "width" | "height">;

/** Boxes for the nodes of one scope, from the origin. The nodes of a row share their top. */
function rows(
  nodes: readonly FlowNode[],
  sizes: Size[],
  document: FlowDocument,
  types: NodeTypes,
  wording: Wording,
): Box[] {
  // Keys are indexes, since a node's own id could be any text.
  const index = new Map(nodes.map((node, at) => [node.id, at]));
  const graph = new Graph({ multigraph: true }).setGraph({ nodesep: GAP.x, edgesep: GAP.x / 2, ranksep: GAP.y });
  sizes.forEach((size, at) => graph.setNode(`n${at}`, { ...size }));

  const portOrder = (from: number, port: string | null | undefined) =>
    portsOf(types[nodes[from]!.type]).findIndex(({ name }) => name === port);
  document.edges
    .flatMap((edge) => {
      const [from, to] = [index.get(edge.from), index.get(edge.to)];
      return from === undefined || to === undefined || from === to ? [] : { edge, from, to };
    })
    .sort((a, b) => a.from - b.from || portOrder(a.from, a.edge.port) - portOrder(b.from, b.edge.port))
    .forEach(({ edge, from, to }) => {
      const caption = wording.captions.get(edge.id);
      const room = caption ? { width: caption.width, height: CAPTION_ROOM, labelpos: "c" } : {};
      graph.setEdge(`n${from}`, `n${to}`, room);
    });
  layout(graph);

  const placed = sizes.map((size, at) => ({
    ...size,
    x: graph.node(`n${at}`).x as number,
    y: graph.node(`n${at}`).y as number,
  }));
  const byRow = groupBy(placed, (box) => box.y);
  const boxes = placed.map((box) => {
    const tallest = Math.max(...byRow.get(box.y)!.map((other) => other.height));
    return { ...box, x: onGrid(box.x) - box.width / 2, y: onGrid(box.y - tallest / 2) };
  });
  const origin = around(boxes);
  return boxes.map((box) => ({ ...box, x: box.x - origin.x, y: box.y - origin.y }));
}

/** Notes stay where they are, unless that is now on a node; then they go down the right side. */
function notesAside(document: FlowDocument, nodes: readonly Box[]): FlowDocument["notes"] {
  const taken = [...nodes];
  const whole = around(nodes);
  return (document.notes ?? []).map((note) => {
    let box = noteBox(note);
    const covered = () => taken.find((other) => overlaps(box, other, GAP.y / 4));
    if (!note.position || covered()) box = { ...box, x: right(whole) + GAP.x, y: whole.y };
    for (let other = covered(); other; other = covered()) box = { ...box, y: bottom(other) + GAP.y / 3 };
    taken.push(box);
    return { ...note, position: { x: box.x, y: box.y } };
  });
}

export function tidy(document: FlowDocument, types: NodeTypes): FlowDocument {
  const bodies = bodiesOf(document, types);
  const wording = wordingOf(document, types);
  const withinScope = new Map<string, Box>();
  const arrange = (nodes: readonly FlowNode[]): Box[] => {
    const sizes = nodes.map((node) => {
      const body = bodies.get(node.id);
      const { width, height } = body ? loopAround(around(arrange(body))) : sizeOf(types[node.type]);
      return { width, height };
    });
    const boxes = rows(nodes, sizes, document, types, wording);
    nodes.forEach((node, at) => withinScope.set(node.id, boxes[at]!));
    return boxes;
  };
  const positions = new Map<string, Point>();
  const settle = (nodes: readonly FlowNode[], origin: Point) => {
    for (const { id } of nodes) {
      const [x, y] = [origin.x + withinScope.get(id)!.x, origin.y + withinScope.get(id)!.y];
      positions.set(id, { x, y });
      settle(bodies.get(id) ?? [], { x: x + LOOP_PADDING.left, y: y + LOOP_PADDING.top });
    }
  };

  const top = bodies.get(undefined) ?? [];
  const boxes = top.length > 0 ? arrange(top) : [];
  settle(top, { x: 0, y: 0 });
  return {
    ...document,
    nodes: document.nodes.map((node) => ({ ...node, position: positions.get(node.id) })),
    notes: notesAside(document, boxes),
  };
}
