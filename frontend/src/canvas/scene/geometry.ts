export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export const GRID = 4;

export const right = (box: Box) => box.x + box.width;
export const bottom = (box: Box) => box.y + box.height;
export const centre = (box: Box): Point => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });
export const onGrid = (value: number) => Math.round(value / GRID) * GRID + 0;
export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

export const between = (a: Point, b: Point): Box => ({
  x: Math.min(a.x, b.x),
  y: Math.min(a.y, b.y),
  width: Math.abs(a.x - b.x),
  height: Math.abs(a.y - b.y),
});

export const contains = (box: Box, { x, y }: Point) => x >= box.x && x <= right(box) && y >= box.y && y <= bottom(box);

export const encloses = (outer: Box, inner: Box) =>
  contains(outer, inner) && contains(outer, { x: right(inner), y: bottom(inner) });

/** Whether the boxes come closer than `margin`. Touching is not overlapping. */
export const overlaps = (a: Box, b: Box, margin = 0) =>
  a.x < right(b) + margin && b.x < right(a) + margin && a.y < bottom(b) + margin && b.y < bottom(a) + margin;

export const grown = (box: Box, by: number): Box => ({
  x: box.x - by,
  y: box.y - by,
  width: box.width + 2 * by,
  height: box.height + 2 * by,
});

/** The smallest box round them all; an empty one at the origin for none. */
export function around(boxes: readonly Box[]): Box {
  if (boxes.length === 0) return { x: 0, y: 0, width: 0, height: 0 };
  return between(
    { x: Math.min(...boxes.map((box) => box.x)), y: Math.min(...boxes.map((box) => box.y)) },
    { x: Math.max(...boxes.map(right)), y: Math.max(...boxes.map(bottom)) },
  );
}

export const segmentsOf = (points: readonly Point[]): [Point, Point][] =>
  points.slice(1).map((end, index) => [points[index]!, end]);
