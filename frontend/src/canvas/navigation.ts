/** Moving the selection with the arrow keys. */
import { groupBy } from "../document/groupBy";
import { partKey, type Part } from "../document/structure";
import { centre } from "./scene/geometry";
import { findShape, type Scene, type Shape } from "./scene/scene";

/** Top to bottom, each node followed by the edges that leave it. Stepping through this reaches everything. */
export function readingOrder(scene: Scene): Shape[] {
  const leaving = groupBy(scene.edges, (edge) => edge.from);
  return [...scene.nodes.values(), ...scene.notes]
    .sort((a, b) => a.box.y - b.box.y || a.box.x - b.box.x)
    .flatMap((shape) => [shape, ...((shape.kind === "node" && leaving.get(shape.id)) || [])]);
}

export function nextInOrder(scene: Scene, from: Part | undefined, step: 1 | -1): Shape | undefined {
  const order = readingOrder(scene);
  const at = from ? order.findIndex((shape) => partKey(shape) === partKey(from)) : -1;
  return at < 0 ? order[0] : order[at + step];
}

/** The nearest node or note to the left (-1) or right (1). */
export function nextAcross(scene: Scene, from: Part | undefined, side: 1 | -1): Shape | undefined {
  const shape = from && findShape(scene, from);
  if (!shape) return readingOrder(scene)[0];
  const here = centre(shape.box);
  const effort = ({ box }: Shape) => Math.abs(centre(box).x - here.x) + 3 * Math.abs(centre(box).y - here.y);
  return [...scene.nodes.values(), ...scene.notes]
    .filter(({ box }) => (centre(box).x - here.x) * side > 8)
    .sort((a, b) => effort(a) - effort(b))[0];
}
