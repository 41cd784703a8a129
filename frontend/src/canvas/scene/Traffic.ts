/** The routes drawn so far, to tell how much in their way another would be. */
import { between, bottom, overlaps, segmentsOf, type Box, type Point } from "./geometry";

/** Edges closer than this read as one line. */
export const LANE = 12;
const BAND = 128;

type Route = readonly Point[];

interface Stretch extends Box {
  route: Route;
}

const same = (a: Point, b: Point) => a.x === b.x && a.y === b.y;
const meet = (a: Route, b: Route) => same(a[0]!, b[0]!) || same(a.at(-1)!, b.at(-1)!);

const stretchesOf = (route: Route): Stretch[] => segmentsOf(route).map(([a, b]) => ({ ...between(a, b), route }));

function* bandsOf(box: Box): Generator<number> {
  for (let band = Math.floor((box.y - LANE) / BAND); band <= bottom(box) / BAND; band++) yield band;
}

/** A crossing is 1. Running side by side is worse, unless the two share the line to or from one point. */
function clash(a: Stretch, b: Stretch): number {
  if (!overlaps(a, b, LANE)) return 0;
  const isLevel = a.height === 0;
  if (isLevel !== (b.height === 0)) return Number(overlaps(a, b));
  const [across, along, length] = isLevel ? (["y", "x", "width"] as const) : (["x", "y", "height"] as const);
  const gap = Math.abs(a[across] - b[across]);
  const isBeside = a[along] <= b[along] + b[length] && b[along] <= a[along] + a[length];
  return !isBeside || (gap === 0 && meet(a.route, b.route)) ? 0 : 4 * (1 - gap / LANE);
}

export class Traffic {
  private readonly bands = new Map<number, Stretch[]>();

  add(route: Route): void {
    for (const stretch of stretchesOf(route))
      for (const band of bandsOf(stretch)) {
        if (!this.bands.has(band)) this.bands.set(band, []);
        this.bands.get(band)!.push(stretch);
      }
  }

  trouble(route: Route): number {
    let sum = 0;
    for (const stretch of stretchesOf(route))
      for (const band of bandsOf(stretch))
        for (const other of this.bands.get(band) ?? []) {
          // Two long stretches are in many bands together, and count in the first.
          const isFirst = band === Math.floor((Math.max(stretch.y, other.y) - LANE) / BAND);
          if (isFirst && other.route !== route) sum += clash(stretch, other);
        }
    return sum;
  }

  remove(route: Route): void {
    for (const band of new Set(stretchesOf(route).flatMap((stretch) => [...bandsOf(stretch)])))
      this.bands.set(
        band,
        this.bands.get(band)!.filter((other) => other.route !== route),
      );
  }
}
