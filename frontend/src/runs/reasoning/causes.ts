/** Why a node did not run, or a step did not finish. */
import type { FlowEdge } from "../../api/flow";
import type { Failure } from "../api";
import type { Names } from "../names";
import type { DropEntry, Scope, SignalEntry, Verdict } from "../playback/entries";
import { firstFrame, lastFrame, stepAt, type Film, type Step } from "../playback/film";
import { edgesInto } from "./graph";
import { lineageOf } from "./lineage";

/** Something that stopped work from outside. */
export type Halt =
  | { kind: "race"; winner: Step }
  | { kind: "signal"; signal: SignalEntry }
  | { kind: "failure"; error: Failure; step?: Step };

export type Cause =
  | Halt
  | { kind: "decision"; step: Step; edge: FlowEdge; verdict: Verdict }
  | { kind: "drop"; drop: DropEntry }
  | { kind: "unwired" }
  | { kind: "no_passes"; step: Step };

/** Follows each way to `node` backwards, as far as the place where the run turned off it. */
export function whatCutOff(film: Film, frame: number, scope: Scope | undefined, node: string, names: Names): Cause[] {
  const latest = new Map<string, Step>();
  for (const whole of film.steps) {
    const step = whole.scope === scope && stepAt(film, whole, frame);
    if (step && step.status !== "skipped") latest.set(step.node, step);
  }
  const drops = new Map<string, DropEntry>();
  for (const { edge, drop, until = 0 } of lineageOf(film).arrivals)
    if (drop && drop.scope === scope && until <= frame) drops.set(edge, drop);

  const causes = new Map<object, Cause>();
  const missed = new Set([node]);
  for (const to of missed) {
    for (const edge of edgesInto(names.document, to)) {
      const step = latest.get(edge.from);
      const drop = drops.get(edge.id);
      const verdict = step?.edges?.find(({ id }) => id === edge.id);
      if (drop) causes.set(drop, { kind: "drop", drop });
      else if (!step) missed.add(edge.from);
      else if (verdict?.taken === false) causes.set(verdict, { kind: "decision", step, edge, verdict });
      else if (step.status === "cancelled") {
        const halt = whatStopped(film, step);
        if (halt) causes.set(halt.kind === "race" ? halt.winner : film, halt);
      }
    }
  }
  const isFed = [...missed].some((to) => edgesInto(names.document, to).some(({ from }) => !missed.has(from)));
  return causes.size > 0 || isFed ? [...causes.values()] : [{ kind: "unwired" }];
}

/** For a node with no step on show. Empty while the run may yet come there. */
export function whyAbsent(film: Film, frame: number, shown: Step[], node: string, names: Names): Cause[] {
  const parent = names.spec(node)?.parent;
  const over = film.end !== undefined && frame === film.frames.length;
  if (!parent) return over ? listed(whatEnded(film, undefined, Infinity)) : [];

  const loop = shown.findLast((step) => step.node === parent);
  if (!loop) return whyAbsent(film, frame, shown, parent, names);
  if (loop.status === "skipped") return whatCutOff(film, lastFrame(loop), loop.scope, parent, names);
  if (loop.passes === 0) return [{ kind: "no_passes", step: loop }];
  const drawn = shown.find(({ scope }) => scope !== undefined && film.passes.get(scope)?.loop === loop.seq);
  if (!drawn) return loop.error ? [failure(film, loop.error, lastFrame(loop))] : [];
  const { endedAfter = Infinity } = film.passes.get(drawn.scope!)!;
  return endedAfter <= frame ? listed(whatEnded(film, drawn.scope, endedAfter)) : [];
}

/** For a cancelled step. A live run may not have logged the reason yet. */
export function whatStopped(film: Film, step: Step): Halt | undefined {
  return lostRace(film, step) ?? whatEnded(film, step.scope, lastFrame(step));
}

/** The join that a dropped branch was too late for. */
export function raceLostBy(film: Film, drop: DropEntry, names: Names): string | undefined {
  const isRace = (node: string) => names.spec(node)?.join === "first";
  if (isRace(drop.node)) return drop.node;
  const isLater = (step: Step) => film.frames[firstFrame(step) - 1]!.n > drop.n && step.status !== "skipped";
  return film.steps.find((step) => step.scope === drop.scope && isRace(step.node) && isLater(step))?.node;
}

const listed = (halt: Halt | undefined) => (halt ? [halt] : []);

function lostRace(film: Film, { seq }: Step): Halt | undefined {
  const winner = film.steps.find(({ cancels }) => cancels?.includes(seq));
  return winner && { kind: "race", winner };
}

/** What cut a scope short by `frame`: its own failure, or whatever befell the loop or the run round it. */
function whatEnded(film: Film, scope: Scope | undefined, frame: number): Halt | undefined {
  const pass = scope === undefined ? undefined : film.passes.get(scope);
  if (pass?.error) return failure(film, pass.error, frame);
  const loop = pass && film.steps[pass.loop - 1]!;
  const signal = film.notes.findLast(
    (note): note is SignalEntry =>
      note.kind === "signal" &&
      (note.signal === "cancel" || note.signal === "timeout") &&
      note.seq === loop?.seq &&
      note.n < (film.frames[frame]?.n ?? Infinity),
  );
  if (signal) return { kind: "signal", signal };
  if (!loop) return film.end?.error && failure(film, film.end.error, frame);
  if (loop.error) return failure(film, loop.error, frame);
  return lostRace(film, loop) ?? whatEnded(film, loop.scope, frame);
}

function failure(film: Film, error: Failure, frame: number): Halt {
  const step = film.steps.findLast((other) => other.node === error.node && other.error && lastFrame(other) <= frame);
  return { kind: "failure", error, step };
}
