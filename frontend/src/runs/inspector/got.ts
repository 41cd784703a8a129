import type { Names } from "../names";
import { isFields, type Logged } from "../playback/entries";
import type { Step } from "../playback/film";
import { gotRequest } from "../reasoning/origins";
import { asksPeople } from "./people";

const SEEN_BY_PEOPLE = ["title", "details", "show"];

/**
 * What is worth showing of a step's input. Of a request to people, that is what they saw. Settings that were left
 * empty say nothing, nor do choices left alone, but for the leading one.
 */
export function gotBy(step: Step, names: Names): Logged {
  const { input = null } = step;
  if (!gotRequest(step, names) || !isFields(input)) return input;
  const choices = names.type(step.node)?.fields.filter(({ kind }, at) => at > 0 && kind === "choice") ?? [];
  const isUsual = (name: string) => choices.some((field) => field.name === name && field.default === input[name]);
  const config = names.spec(step.node)?.config ?? {};
  // The memory nodes tell their desk what to do in `action`, which only repeats the node's type.
  const isUnset = (name: string) => !(name in config) && (input[name] === null || name === "action");
  return Object.fromEntries(
    Object.entries(input)
      .filter(([name]) => !asksPeople(step, names) || SEEN_BY_PEOPLE.includes(name))
      .filter(([name]) => !isUnset(name))
      .filter(([name, value]) => (isFields(value) ? Object.keys(value).length > 0 : !isUsual(name))),
  );
}
