/**
 * Edges run at right angles and round the nodes in their way: out of the port, across to a free column,
 * along it, across to the target and down into it. Between rows of nodes such a route always exists.
 */
import { between, bottom, overlaps, right, segmentsOf, type Box, type Point } from "./geometry";

export interface Ends {
  start: Point;
  /** The edge leaves to the right, as from an error port; otherwise it leaves downwards. */
  sideways: boolean;
  end: Point;
  source: Box;
  target: Box;
}

/** How far a route runs from a node before it turns. */
export const STUB = 28;
const CLEARANCE = 16;
const SHORTEST_RUN = 10;
const NEAREST_COLUMNS = 16;
const LANE_SHIFTS = [0, 7, -7, 14, -14];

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

function* candidates({ start, sideways, end, source, target }: Ends, obstacles: readonly Box[]): Generator<Point[]> {
  const room = end.y - bottom(source);
  const stub = room > SHORTEST_RUN ? Math.min(STUB, room / 2) : STUB;
  const first = sideways ? start.x + STUB : start.x;
  const via = (x: number, out: number, back: number) =>
    corners([
      start,
      { x: first, y: start.y },
      { x: first, y: out },
      { x, y: out },
      { x, y: back },
      { x: end.x, y: back },
      end,
    ]);

  const out = sideways && end.x >= first ? start.y : bottom(source) + stub;
  if (end.y > out) yield via(end.x, out, out);

  const belowRow = Math.max(...obstacles.filter((box) => level(box, source)).map(bottom)) + STUB;
  const aboveRow = Math.min(...obstacles.filter((box) => level(box, target)).map((box) => box.y)) - STUB;
  const detour = (x: number) => Math.abs(x - first) + Math.abs(x - end.x);
  const sides = [...new Set(obstacles.flatMap((box) => [box.x - STUB, right(box) + STUB]))];
  const outermost = [Math.min(...sides), Math.max(...sides)];
  const nearest = sides.sort((a, b) => detour(a) - detour(b)).slice(0, NEAREST_COLUMNS);
  for (const x of new Set([end.x, first, ...nearest, ...outermost]))
    for (const leave of new Set([sideways && x >= first ? start.y : bottom(source) + stub, belowRow]))
      for (const arrive of new Set([end.y - stub, aboveRow])) yield via(x, leave, arrive);
}

/** `neighbours` are the nodes of the edge's scope, its own two among them. Where nodes leave no way, it goes straight. */
export function route(ends: Ends, neighbours: readonly Box[]): Point[] {
  const { source, target } = ends;
  const top = Math.min(source.y, target.y) - 2 * STUB;
  const floor = Math.max(bottom(source), bottom(target)) + 2 * STUB;
  const obstacles = [source, target, ...neighbours.filter((box) => box.y < floor && bottom(box) > top)];
  const blocked = ([a, b]: [Point, Point], at: number, all: unknown[]) => {
    const line = between(a, b);
    // It has to touch its own two nodes, and to squeeze between them when they are close.
    const passing = line.width === 0 && at > 0 && at < all.length - 1;
    return obstacles.some((box) => overlaps(line, box, passing || (box !== source && box !== target) ? CLEARANCE : 0));
  };
  let plainest: Point[] | undefined;
  for (const points of candidates(ends, obstacles)) {
    if (!segmentsOf(points).some(blocked)) return points;
    plainest ??= points;
  }
  return plainest!;
}

interface Stretch {
  low: number;
  high: number;
  start: Point;
  end: Point;
}

const same = (a: Point, b: Point) => a.x === b.x && a.y === b.y;

/** Moves a route aside where it would lie on an unrelated one, so that the two do not read as joined. */
export class Lanes {
  private readonly used = new Map<string, Stretch[]>();

  claim(route: readonly Point[]): Point[] {
    const points = route.map((point) => ({ ...point }));
    const [start, end] = [points[0]!, points.at(-1)!];
    segmentsOf(points).forEach(([a, b], index) => {
      const [across, along] = a.y === b.y ? (["y", "x"] as const) : (["x", "y"] as const);
      const stretch = { low: Math.min(a[along], b[along]), high: Math.max(a[along], b[along]), start, end };
      const lane = (shift: number) => `${across}${a[across] + shift}`;
      const clashes = (other: Stretch) =>
        other.low < stretch.high && stretch.low < other.high && !same(other.start, start) && !same(other.end, end);
      const slack = [points[index - 1], points[index + 2]].map((next) =>
        next ? Math.abs(next[across] - a[across]) : 0,
      );
      const allowed = LANE_SHIFTS.filter((shift) => Math.abs(shift) + SHORTEST_RUN <= Math.min(...slack));
      const shift = allowed.find((shift) => !this.used.get(lane(shift))?.some(clashes)) ?? 0;
      this.used.set(lane(shift), [...(this.used.get(lane(shift)) ?? []), stretch]);
      a[across] = b[across] = a[across] + shift;
    });
    return points;
  }
}

const CORNER_RADIUS = 14;

/** SVG path data with rounded corners. */
export function pathData(points: readonly Point[]): string {
  const towards = (from: Point, to: Point, by: number) =>
    `${from.x + Math.sign(to.x - from.x) * by} ${from.y + Math.sign(to.y - from.y) * by}`;
  const length = (a: Point, b: Point) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
  const pieces = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before || !after) return `${before ? "L" : "M"}${point.x} ${point.y}`;
    const radius = Math.min(CORNER_RADIUS, length(before, point) / 2, length(point, after) / 2);
    return `L${towards(point, before, radius)}Q${point.x} ${point.y} ${towards(point, after, radius)}`;
  });
  return pieces.join("");
}
