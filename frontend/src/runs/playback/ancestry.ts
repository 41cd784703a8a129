/** Follows a step's branch backwards, by the edges that each step came by. */
import { isFields, type Logged, type Scope } from "./entries";
import { firstFrame, lastFrame, type Film, type Step } from "./film";

/** The steps whose edges `step` came by. */
export function predecessors(film: Film, step: Step): Step[] {
  const found = (step.via ?? []).map((edge) =>
    film.steps.findLast(
      (other) =>
        other.scope === step.scope &&
        lastFrame(other) < firstFrame(step) &&
        other.edges?.some(({ id, taken }) => taken && id === edge),
    ),
  );
  return [...new Set(found)].filter((other) => other !== undefined);
}

export function variablesSet({ sets, output }: Step): Logged {
  return (sets === true ? output : sets) ?? {};
}

/**
 * The latest value that each variable had been given on the way to `step`, in its own scope.
 * A name that is absent may still have had a value, from an earlier pass or from outside the loop.
 */
export function variablesBefore(film: Film, step: Step): Map<string, Logged> {
  const values = new Map<string, Logged>();
  const wanted = new Set(step.via);
  for (let seq = step.seq - 1; seq > 0 && wanted.size > 0; seq -= 1) {
    const other = film.steps[seq - 1]!;
    if (other.scope !== step.scope || lastFrame(other) > firstFrame(step)) continue;
    const arrivals = (other.edges ?? []).filter(({ id, taken }) => taken && wanted.delete(id));
    if (arrivals.length === 0) continue;
    const set = variablesSet(other);
    // A `repeat`, or values that were set aside, may hide newer values than any set before.
    if (!isFields(set) || (other.loop && other.passes === undefined)) break;
    for (const [name, value] of Object.entries(set)) if (!values.has(name)) values.set(name, value);
    for (const edge of other.via ?? []) wanted.add(edge);
  }
  return values;
}

/** The step to show on going to a pass: where it failed, or else its visit to `node`, or else its last. */
export function stepInPass(film: Film, scope: Scope, node?: string): Step | undefined {
  const steps = film.steps.filter((step) => step.scope === scope);
  const failed =
    film.passes.get(scope)?.status === "failed" ? steps.findLast((step) => step.status === "failed") : undefined;
  return failed ?? steps.findLast((step) => step.node === node) ?? steps.at(-1);
}
