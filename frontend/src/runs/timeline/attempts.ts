import type { Film, Step } from "../playback/film";

/** Part of a step's bar, between two frames. The last has no end while the step is under way. */
export interface Stretch {
  kind: "attempt" | "failed" | "pause";
  from: number;
  to?: number;
}

/** A call's attempts and the pauses between them. Empty for a step that was never tried again. */
export function stretchesOf(film: Film, step: Step): Stretch[] {
  const entries = step.frames.map((frame) => film.frames[frame - 1]!);
  if (!step.attempts || entries.slice(1).every(({ status }) => status !== "running" && status !== "waiting")) return [];
  return entries.flatMap(({ status }, index): Stretch[] => {
    const span = { from: step.frames[index]!, to: step.frames[index + 1] };
    if (status === "waiting") return [{ kind: "pause", ...span }];
    const next = entries[index + 1];
    const failed = next?.error && next.status !== "succeeded";
    return status === "running" ? [{ kind: failed ? "failed" : "attempt", ...span }] : [];
  });
}
