/** Which step handed its branch to which. Arrivals queue at each edge, first in, first out, as in the engine. */
import { groupBy } from "../../document/groupBy";
import type { DropEntry, Scope } from "../playback/entries";
import { lastFrame, type Film, type Pass, type Step } from "../playback/film";

/** A branch at the far end of an edge. It waits there from the last frame of `from`. */
export interface Arrival {
  edge: string;
  from: Step;
  /** The frame at which it was used or given up. */
  until?: number;
  drop?: DropEntry;
}

interface Lineage {
  arrivals: Arrival[];
  /** By `seq`: the steps whose arrivals it used. */
  predecessors: Map<number, Step[]>;
  /** The last step of each branch that ran its course. */
  ends: Map<Scope | undefined, Step[]>;
  /** By the loop's `seq`, in order. */
  passes: Map<number, Pass[]>;
}

const known = new WeakMap<Film, Lineage>();

export function lineageOf(film: Film): Lineage {
  if (!known.has(film)) known.set(film, trace(film));
  return known.get(film)!;
}

function trace(film: Film): Lineage {
  const arrivals: Arrival[] = [];
  const predecessors = new Map<number, Step[]>();
  const ended: Step[] = [];
  const queues = new Map<string, Arrival[]>();
  const queue = (scope: Scope | undefined, edge: string) => {
    const key = `${scope} ${edge}`;
    return queues.get(key) ?? queues.set(key, []).get(key)!;
  };
  const take = (scope: Scope | undefined, edges: string[], fate: Pick<Arrival, "until" | "drop">) =>
    edges.flatMap((edge) => queue(scope, edge).splice(0, 1)).map((arrival) => Object.assign(arrival, fate).from);

  const drops = film.notes.filter((note) => note.kind === "drop").reverse();
  film.frames.forEach((entry, index) => {
    const step = film.steps[entry.seq - 1]!;
    const frame = index + 1;
    if (entry.via) predecessors.set(step.seq, take(step.scope, entry.via, { until: frame }));

    const taken = entry.edges?.filter((verdict) => verdict.taken) ?? [];
    for (const { id } of taken) {
      arrivals.push({ edge: id, from: step });
      queue(step.scope, id).push(arrivals.at(-1)!);
    }
    if (entry.status === "succeeded" && taken.length === 0) ended.push(step);

    while (drops.length > 0 && drops.at(-1)!.n < (film.frames[frame]?.n ?? Infinity)) {
      const drop = drops.pop()!;
      const dropped = take(drop.scope, drop.edges, { until: frame, drop });
      if (drop.reason === "dead_end") ended.push(...dropped);
    }
  });
  return {
    arrivals,
    predecessors,
    ends: groupBy(ended, (step) => step.scope),
    passes: groupBy(film.passes.values(), (pass) => pass.loop),
  };
}

/** The steps whose edges `step` came by. */
export function predecessors(film: Film, step: Step): Step[] {
  return [...new Set(lineageOf(film).predecessors.get(step.seq))];
}

/** The branches that stand at the end of an edge at `frame`. */
export function arrivalsAt(film: Film, frame: number): Arrival[] {
  if (film.end && frame === film.frames.length) return [];
  return lineageOf(film).arrivals.filter(({ from, until }) => {
    const passEnded = from.scope === undefined ? undefined : film.passes.get(from.scope)?.endedAfter;
    return lastFrame(from) <= frame && frame < (until ?? passEnded ?? Infinity);
  });
}

/** The steps whose branches, merged, `step` began with. */
export function sourcesAtStart(film: Film, step: Step): Step[] {
  const pass = step.via || step.scope === undefined ? undefined : film.passes.get(step.scope);
  if (pass) return handedOn(film, film.steps[pass.loop - 1]!, pass.index);
  return lineageOf(film).predecessors.get(step.seq) ?? [];
}

/** The same as it ended, which differs for a `repeat`. */
export function sourcesAtEnd(film: Film, step: Step): Step[] {
  return step.loop ? handedOn(film, step, Infinity) : sourcesAtStart(film, step);
}

/** What a loop holds before a pass. A `repeat` keeps what each pass leaves; a `for_each` gives each a copy. */
function handedOn(film: Film, loop: Step, before: number): Step[] {
  const { ends, passes } = lineageOf(film);
  const kept = loop.passes === undefined ? (passes.get(loop.seq) ?? []) : [];
  for (let index = Math.min(before, kept.length) - 1; index >= 0; index -= 1) {
    const { scope, status } = kept[index]!;
    if (status === "succeeded" && ends.has(scope)) return ends.get(scope)!;
  }
  return sourcesAtStart(film, loop);
}
