/** Where along its route an edge's caption goes. */
import { between, centre, distance, overlaps, segmentsOf, type Box, type Point } from "./geometry";
import { STUB } from "./routing";
import { CAPTION } from "./wording";

const ARROW = 8;
const NEAR_TURN = 44;

/** Places, best first. The stretch just below a port comes last: every edge of that port runs along it. */
function spots(points: readonly Point[], width: number): Point[] {
  const lines = segmentsOf(points).map(([a, b]) => between(a, b));
  const upright = lines.flatMap((line, index) => {
    if (line.width > 0 || (index === 0 && lines.length > 1)) return [];
    const shared = index === 0 && line.height >= 2 * NEAR_TURN ? STUB : 0;
    const room = line.height - shared - ARROW;
    if (room < CAPTION.height + ARROW) return [];
    const depths = [Math.min(room / 2, NEAR_TURN), room / 2, room - CAPTION.height / 2];
    return depths.map((depth) => ({ x: line.x, y: line.y + shared + depth }));
  });
  const level = lines.filter((line) => line.width > width / 2).map(centre);
  return [...upright, ...level, middleOf(points)];
}

/** The middle of the route's longest straight stretch. */
export function middleOf(points: readonly Point[]): Point {
  const [a, b] = segmentsOf(points).reduce<[Point, Point]>(
    (longest, next) => (distance(...next) > distance(...longest) ? next : longest),
    [points[0]!, points[0]!],
  );
  return centre(between(a, b));
}

/** The first place that is clear of everything in `taken`, or else the best one. */
export function captionBox(points: readonly Point[], width: number, taken: readonly (readonly Box[])[]): Box {
  const { height } = CAPTION;
  const boxes = spots(points, width).map(({ x, y }) => ({ x: x - width / 2, y: y - height / 2, width, height }));
  return boxes.find((box) => !taken.some((others) => others.some((other) => overlaps(box, other, 2)))) ?? boxes[0]!;
}
