/** Places a run's frames on a line from 0 to 1, true to time but for two things that keep it readable. */

const LONG_GAP_MS = 5000;
/** Every frame has some width of its own, so that steps within one millisecond can be told apart. */
const SHARE_FOR_FRAMES = 0.25;
/** Long waits together take no more room than this, beside 1 for the work. */
const SHARE_FOR_WAITS = 0.6;

export interface Fold {
  from: number;
  to: number;
  ms: number;
}

export interface Axis {
  /** Where each frame is; frame 0 is the left end. */
  places: number[];
  /** The width that each frame has of its own. */
  slot: number;
  /** The waits that are drawn shorter than they were. */
  folds: Fold[];
}

const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);

/** An `open` run keeps room at the right for what is under way. */
export function buildAxis(times: number[], open: boolean): Axis {
  const gaps = times.map((time, index) => Math.max(time - (times[index - 1] ?? time), 0));
  const long = gaps.filter((gap) => gap > LONG_GAP_MS);
  const work = Math.max(sum(gaps) - sum(long), 1);
  const shorten = sum(long) > work;
  const roomPerWait = (work * SHARE_FOR_WAITS) / sum(long.map(Math.log));
  const slot = (work * SHARE_FOR_FRAMES) / Math.max(times.length, 1);

  const places = [0];
  const folds: Fold[] = [];
  for (const gap of gaps) {
    const from = places.at(-1)!;
    const folded = shorten && gap > LONG_GAP_MS;
    const to = from + (folded ? Math.log(gap) * roomPerWait : gap);
    if (folded) folds.push({ from, to, ms: gap });
    places.push(to + slot);
  }
  const width = (places.at(-1) || 1) * (open ? 1.25 : 1);
  return {
    places: places.map((place) => place / width),
    slot: slot / width,
    folds: folds.map(({ from, to, ms }) => ({ from: from / width, to: to / width, ms })),
  };
}

/** The last frame at or before `place`. */
export function frameAt({ places, slot }: Axis, place: number): number {
  return Math.max(
    places.findLastIndex((own) => own <= place + slot / 2),
    1,
  );
}
