/**
 * Edges run at right angles and round the nodes in their way: out of the port, across to a free column,
 * along it, across to the target and down into it. Between rows of nodes such a route always exists.
 */
import { between, bottom, distance, overlaps, right, segmentsOf, type Box, type Point } from "./geometry";
import { LANE, Traffic } from "./Traffic";

export interface Ends {
  start: Point;
  /** The edge leaves to the right, as from an error port; otherwise it leaves downwards. */
  sideways: boolean;
  /** Where along the top of the target it may come in, best first. */
  entries: number[];
  source: Box;
  target: Box;
  /** The nodes of the edge's scope, its own two among them. */
  neighbours: readonly Box[];
}

/** How far a route runs from a node before it turns. */
export const STUB = 28;
const CLEARANCE = 16;
const SHORTEST_RUN = 10;
const NEAREST_COLUMNS = 16;
const TRIES = 12;
export const MOST_WITH_CARE = 50;
const LANE_SHIFTS = [1, -1, 2, -2, 0.5, -0.5].map((lanes) => lanes * LANE);
/** As lengths: what a turn costs, and the detour that is as bad as a crossing. */
const TURN = 40;
const WORTH_A_CROSSING = 600;

/** Without repeated points, or points in the middle of a straight run. */
function corners(points: readonly Point[]): Point[] {
  const kept: Point[] = [];
  for (const point of points) {
    const [before, last] = [kept.at(-2), kept.at(-1)];
    if (last?.x === point.x && last.y === point.y) continue;
    const inLine = (axis: "x" | "y") => before?.[axis] === point[axis] && last?.[axis] === point[axis];
    if (inLine("x") || inLine("y")) kept.pop();
    kept.push(point);
  }
  return kept;
}

const level = (a: Box, b: Box) => a.y < bottom(b) && b.y < bottom(a);

function* candidates(
  { start, sideways, entries, source, target }: Ends,
  obstacles: readonly Box[],
): Generator<Point[]> {
  const end = { x: entries[0]!, y: target.y };
  const room = end.y - bottom(source);
  const stub = room > SHORTEST_RUN ? Math.min(STUB, room / 2) : STUB;
  const first = sideways ? start.x + STUB : start.x;
  const via = (x: number, out: number, back: number, entry: number) =>
    corners([
      start,
      { x: first, y: start.y },
      { x: first, y: out },
      { x, y: out },
      { x, y: back },
      { x: entry, y: back },
      { x: entry, y: end.y },
    ]);

  const out = sideways && end.x >= first ? start.y : bottom(source) + stub;
  if (end.y > out) for (const entry of entries) yield via(entry, out, out, entry);

  const belowRow = Math.max(...obstacles.filter((box) => level(box, source)).map(bottom)) + STUB;
  const aboveRow = Math.min(...obstacles.filter((box) => level(box, target)).map((box) => box.y)) - STUB;
  const detour = (x: number) => Math.abs(x - first) + Math.abs(x - end.x);
  const sides = [...new Set(obstacles.flatMap((box) => [box.x - STUB, right(box) + STUB]))];
  const outermost = [Math.min(...sides), Math.max(...sides)];
  const nearest = sides.sort((a, b) => detour(a) - detour(b)).slice(0, NEAREST_COLUMNS);
  for (const x of new Set([end.x, first, ...nearest, ...outermost]))
    for (const leave of new Set([sideways && x >= first ? start.y : bottom(source) + stub, belowRow]))
      for (const arrive of new Set([end.y - stub, aboveRow]))
        for (const entry of entries) yield via(x, leave, arrive, entry);
}

const lengthOf = (points: readonly Point[]) => segmentsOf(points).reduce((sum, ends) => sum + distance(...ends), 0);

/** Moves each inner stretch to the lane where it troubles the others least. */
function inLanes(route: Point[], traffic: Traffic, isClear: (points: Point[]) => boolean) {
  let best = { points: route, trouble: traffic.trouble(route) };
  for (let at = 1; at < route.length - 2; at++) {
    const { points } = best;
    const across = points[at]!.y === points[at + 1]!.y ? "y" : "x";
    const runs = [points[at - 1]!, points[at + 2]!].map((next) => next[across] - points[at]![across]);
    for (const shift of LANE_SHIFTS) {
      if (best.trouble === 0) return best;
      if (runs.some((run) => (run - shift) * Math.sign(run) < SHORTEST_RUN)) continue;
      const moved = points.map((point, index) =>
        index === at || index === at + 1 ? { ...point, [across]: point[across] + shift } : point,
      );
      const trouble = traffic.trouble(moved);
      if (trouble < best.trouble && isClear(moved)) best = { points: moved, trouble };
    }
  }
  return best;
}

/** Of the first `tries` ways that no node blocks, the one that crosses least. With no such way, it goes straight. */
function route(ends: Ends, traffic: Traffic, tries: number): Point[] {
  const { source, target, neighbours } = ends;
  const top = Math.min(source.y, target.y) - 2 * STUB;
  const floor = Math.max(bottom(source), bottom(target)) + 2 * STUB;
  const obstacles = [source, target, ...neighbours.filter((box) => box.y < floor && bottom(box) > top)];
  const blocked = ([a, b]: [Point, Point], at: number, all: unknown[]) => {
    const line = between(a, b);
    // It has to touch its own two nodes, and to squeeze between them when they are close.
    const passing = line.width === 0 && at > 0 && at < all.length - 1;
    return obstacles.some((box) => overlaps(line, box, passing || (box !== source && box !== target) ? CLEARANCE : 0));
  };
  const isClear = (points: Point[]) => !segmentsOf(points).some(blocked);

  const tried = new Set<string>();
  let best: { points: Point[]; cost: number } | undefined;
  for (const way of candidates(ends, obstacles)) {
    best ??= { points: way, cost: Infinity };
    if (tried.has(JSON.stringify(way)) || !isClear(way)) continue;
    const { points, trouble } = inLanes(way, traffic, isClear);
    const cost = trouble + (lengthOf(points) + TURN * points.length) / WORTH_A_CROSSING;
    if (cost < best.cost) best = { points, cost };
    if (tried.add(JSON.stringify(way)).size === tries || trouble === 0) break;
  }
  return best!.points;
}

/** Every edit draws all edges anew, so those of a large flow take the first way that they find. */
export function routeAll(edges: readonly Ends[]): Point[][] {
  const isSmall = edges.length <= MOST_WITH_CARE;
  const traffic = new Traffic();
  const lay = (ends: Ends) => {
    const points = route(ends, traffic, isSmall ? TRIES : 1);
    traffic.add(points);
    return points;
  };
  // The first ones were laid without knowing of the later ones, so they get a second turn.
  return edges.map(lay).map((points, at) => {
    if (!isSmall || traffic.trouble(points) === 0) return points;
    traffic.remove(points);
    return lay(edges[at]!);
  });
}

const CORNER_RADIUS = 14;

/** SVG path data with rounded corners. */
export function pathData(points: readonly Point[]): string {
  const towards = (from: Point, to: Point, by: number) =>
    `${from.x + Math.sign(to.x - from.x) * by} ${from.y + Math.sign(to.y - from.y) * by}`;
  const pieces = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before || !after) return `${before ? "L" : "M"}${point.x} ${point.y}`;
    const radius = Math.min(CORNER_RADIUS, distance(before, point) / 2, distance(point, after) / 2);
    return `L${towards(point, before, radius)}Q${point.x} ${point.y} ${towards(point, after, radius)}`;
  });
  return pieces.join("");
}
