/** What lies under a point of the canvas. */
import { between, contains, distance, grown, segmentsOf, type Point } from "../../canvas/scene/geometry";
import { outletPoint, type EdgeShape, type NodeShape, type Scene } from "../../canvas/scene/scene";
import type { Outlet } from "../../document/structure";

/** How far off a drop may be. */
const REACH = 14;

const innermost = (shapes: NodeShape[]) => shapes.sort((a, b) => a.depth - b.depth).at(-1);

export const loopAt = (scene: Scene, point: Point, except?: ReadonlySet<string>) =>
  innermost(
    [...scene.nodes.values()].filter(
      ({ id, form, box }) => form === "loop" && !except?.has(id) && contains(box, point),
    ),
  );

/** To an edge that begins inside a loop, that loop and those round it are just canvas. */
export function nodeAt(scene: Scene, point: Point, seenFrom: string): NodeShape | undefined {
  const surrounding = new Set<string>();
  for (let id = scene.nodes.get(seenFrom)?.parent; id; id = scene.nodes.get(id)?.parent) surrounding.add(id);
  return innermost(
    [...scene.nodes.values()].filter(({ id, box }) => !surrounding.has(id) && contains(grown(box, REACH), point)),
  );
}

export const edgeAt = (scene: Scene, point: Point): EdgeShape | undefined =>
  scene.edges.findLast(({ caption }) => caption && contains(caption, point)) ??
  scene.edges.findLast(({ points }) =>
    segmentsOf(points).some(([a, b]) => contains(grown(between(a, b), REACH), point)),
  );

/** The node's port that is nearest to the point. */
export function outletAt(node: NodeShape, point: Point): Outlet | undefined {
  const away = (name: string) => distance(outletPoint(node, name), point);
  const [port] = node.ports
    .filter(({ name }) => name !== "error" || away(name) < 2 * REACH)
    .sort((a, b) => away(a.name) - away(b.name));
  return port && { from: node.id, port: node.portRow || port.name === "error" ? port.name : undefined };
}
