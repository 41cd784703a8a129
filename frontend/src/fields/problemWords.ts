/** A problem in the words of the screen. The server's own are for those who write a flow's file. */
import type { Problem } from "../api/flow";
import { t, tPhrase, type Phrase } from "../i18n";

const KEY_LABELS = new Map([
  ["concurrency", t("Runs at the same time")],
  ["token_budget", t("Token budget")],
  ["max_visits", t("Most visits to one node")],
  ["max_steps", t("Most steps in a run")],
  ["timeout", t("Time limit in seconds")],
  ["retry.attempts", t("Attempts in all")],
  ["retry.wait", t("Wait between them")],
  ["retry.waits", t("Wait between them")],
  ["breaker.failures", t("Failures in a row")],
  ["breaker.cooldown", t("Leave it alone for")],
]);

function labelled({ text, args }: Phrase): Phrase {
  const entries = Object.entries(args).map(([name, arg]) => {
    if (typeof arg === "object") return [name, labelled(arg)];
    return [name, (name === "key" && KEY_LABELS.get(String(arg).replace("settings.", ""))) || arg];
  });
  return { text, args: Object.fromEntries(entries) };
}

export const problemInWords = ({ code, message, phrase }: Problem) =>
  tPhrase({ message, phrase: phrase && code === "bad_config" ? labelled(phrase) : phrase });

/** Beside its field, a problem need not begin by naming the node, unless it also names one of the field's rows. */
export function problemAtField(problem: Problem): string {
  const { subject, sentence } = problem.phrase?.args ?? {};
  const namesRow = typeof subject === "object" && typeof subject.args.setting === "string";
  return problemInWords(typeof sentence === "object" && !namesRow ? { ...problem, phrase: sentence } : problem);
}
