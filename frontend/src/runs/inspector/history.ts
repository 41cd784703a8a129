/** What befell a run, in words. */
import { t } from "../../i18n";
import type { Names } from "../names";
import type { DropEntry, SignalEntry } from "../playback/entries";
import type { Film } from "../playback/film";
import { raceLostBy, type Halt } from "../reasoning/causes";

export function signalInWords({ signal, by, gently, seq }: SignalEntry, film: Film, names: Names): string {
  if (signal === "timeout") {
    const step = seq === undefined ? undefined : film.steps[seq - 1];
    return step
      ? t("“{name}” reached its time limit", { name: names.node(step.node) })
      : t("The run reached its time limit");
  }
  if (gently) return t("Stopped by the run that started it, which no longer needed it");
  const what = { pause: t("Paused"), resume: t("Resumed"), cancel: t("Cancelled"), skip_waits: t("Waits skipped") }[
    signal
  ];
  return by ? t("{what} by {name}", { what, name: by }) : what;
}

export function dropInWords(drop: DropEntry, film: Film, names: Names): string {
  const name = names.node(drop.node);
  if (drop.reason === "dead_end") return t("“{name}” needed all its branches, and one went another way", { name });
  const race = raceLostBy(film, drop, names);
  if (race === drop.node) return t("A branch reached “{name}” after another had come first", { name });
  return race
    ? t("A branch was stopped before “{name}”: another reached “{join}” first", { name, join: names.node(race) })
    : t("A branch was stopped before “{name}”: another came first", { name });
}

export function haltInWords(halt: Halt, film: Film, names: Names): string {
  switch (halt.kind) {
    case "race":
      return t("Another branch reached “{name}” first", { name: names.node(halt.winner.node) });
    case "signal":
      return signalInWords(halt.signal, film, names);
    case "failure":
      return halt.error.node ? t("“{name}” failed", { name: names.node(halt.error.node) }) : t("The run failed");
  }
}
