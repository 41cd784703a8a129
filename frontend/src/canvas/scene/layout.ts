/** Tidy layout, top to bottom. This module brings dagre with it: import it only when it is needed. */
import { Graph, layout } from "@dagrejs/dagre";
import type { FlowDocument, FlowEdge, FlowNode, NodeTypes } from "../../api/flow";
import { groupBy } from "../../document/groupBy";
import { bodiesOf } from "../../document/structure";
import { GAP, loopAround, LOOP_PADDING, noteBox, sizeOf } from "./boxes";
import { around, onGrid, type Box, type Point } from "./geometry";
import { freeSpot } from "./places";
import { MOST_WITH_CARE } from "./routing";
import { sceneOf, type Scene } from "./scene";
import { Traffic } from "./Traffic";
import { portsOf, wordingOf, type Wording } from "./wording";

/** The extra height between two rows when an edge there has a caption. */
const CAPTION_ROOM = 44;

/** One way to lay a flow out. */
interface Manner {
  align: "UL" | "UR";
  /** Dagre may reorder the rows. It knows nothing of ports, so it can put "no" on the side of "yes". */
  reorders: boolean;
  /** At a port, the conditions go to the left of the plain way. */
  conditionsFirst: boolean;
}

/** The plainest first. */
const MANNERS = [false, true].flatMap((reorders) =>
  [false, true].flatMap((conditionsFirst) =>
    (["UL", "UR"] as const).map((align): Manner => ({ align, reorders, conditionsFirst })),
  ),
);

type Size = Pick<Box, "width" | "height">;

/** Boxes for the nodes of one scope, from the origin. The nodes of a row share their top. */
function rows(
  nodes: readonly FlowNode[],
  sizes: Size[],
  document: FlowDocument,
  types: NodeTypes,
  wording: Wording,
  { align, reorders, conditionsFirst }: Manner,
): Box[] {
  // Keys are indexes, since a node's own id could be any text.
  const index = new Map(nodes.map((node, at) => [node.id, at]));
  const graph = new Graph().setGraph({ align, nodesep: GAP.x, edgesep: GAP.x / 2, ranksep: GAP.y });
  sizes.forEach((size, at) => graph.setNode(`n${at}`, { ...size }));

  // From left to right: by port, and at a port usually the plain way first, so that it goes straight down.
  const lean = (from: number, { port, when }: FlowEdge) =>
    2 * portsOf(types[nodes[from]!.type], nodes[from]).findIndex(({ name }) => name === port) +
    Number(!!when !== conditionsFirst);
  document.edges
    .flatMap((edge) => {
      const [from, to] = [index.get(edge.from), index.get(edge.to)];
      return from === undefined || to === undefined || from === to ? [] : { edge, from, to };
    })
    .sort((a, b) => a.from - b.from || lean(a.from, a.edge) - lean(b.from, b.edge))
    .forEach(({ edge, from, to }) => {
      const caption = wording.captions.get(edge.id);
      const room = caption ? { width: caption.width, height: CAPTION_ROOM, labelpos: "c" } : {};
      // Two ports may lead to one node, and the edge without a caption must not take the other's room away.
      if (caption || !graph.hasEdge(`n${from}`, `n${to}`)) graph.setEdge(`n${from}`, `n${to}`, room);
    });
  layout(graph, { disableOptimalOrderHeuristic: !reorders });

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

/** Notes stay where they are, unless something is drawn there now; then they move to the right of it. */
function notesAside(document: FlowDocument, types: NodeTypes, wording: Wording): FlowDocument {
  if (!document.notes?.length) return document;
  const { nodes, edges } = sceneOf(document, types, wording);
  const taken = [
    ...[...nodes.values(), ...edges].map(({ box }) => box),
    ...edges.flatMap(({ caption }) => caption ?? []),
  ];
  const notes = document.notes.map((note) => {
    const moved = { ...note, position: freeSpot(noteBox(note), taken) };
    taken.push(noteBox(moved));
    return moved;
  });
  return { ...document, notes };
}

function laidOut(document: FlowDocument, types: NodeTypes, wording: Wording, manner: Manner): FlowDocument {
  const bodies = bodiesOf(document, types);
  const withinScope = new Map<string, Box>();
  const arrange = (nodes: readonly FlowNode[]): Box[] => {
    const sizes = nodes.map((node) => {
      const body = bodies.get(node.id);
      const { width, height } = body ? loopAround(around(arrange(body))) : sizeOf(types[node.type], node);
      return { width, height };
    });
    const boxes = rows(nodes, sizes, document, types, wording, manner);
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
  if (top.length > 0) arrange(top);
  settle(top, { x: 0, y: 0 });
  return { ...document, nodes: document.nodes.map((node) => ({ ...node, position: positions.get(node.id) })) };
}

/** How much the edges cross and crowd each other. */
export function tangleOf({ edges }: Scene): number {
  const traffic = new Traffic();
  return edges.reduce((sum, { points }) => (traffic.add(points), sum + traffic.trouble(points)), 0);
}

/** A small flow is laid out in several manners, and the least tangled is kept. */
export function tidy(document: FlowDocument, types: NodeTypes): FlowDocument {
  const wording = wordingOf(document, types);
  const isSmall = document.edges.length <= MOST_WITH_CARE;
  let best = { document, tangle: Infinity };
  for (const manner of MANNERS) {
    const tried = laidOut(document, types, wording, manner);
    const tangle = isSmall ? tangleOf(sceneOf(tried, types, wording)) : 0;
    if (tangle < best.tangle) best = { document: tried, tangle };
    if (tangle === 0) break;
  }
  return notesAside(best.document, types, wording);
}
