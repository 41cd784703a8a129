/** What befell a run, in words. */
import { t } from "../../i18n";
import type { Names } from "../names";
import type { DropEntry, SignalEntry } from "../playback/entries";
import type { Film } from "../playback/film";
import { raceLostBy, type Halt } from "../reasoning/causes";
import { inWords } from "../values/words";
import { variableLabels } from "./labels";

function changeInWords({ name = "", was, value, node = "", seq, by = "" }: SignalEntry, names: Names): string {
  const words = {
    by,
    name: variableLabels(names)(name),
    was: inWords(was),
    value: inWords(value),
    node: names.node(node),
  };
  return seq
    ? t("{by} changed {name} from {was} to {value} while “{node}” was under way", words)
    : t("{by} changed {name} from {was} to {value} before “{node}”", words);
}

function signalInWords(entry: SignalEntry, film: Film, names: Names): string {
  const { signal, by, gently, seq, node, step } = entry;
  if (signal === "change") return changeInWords(entry, names);
  if (node) return t("Paused before “{name}”", { name: names.node(node) });
  if (signal === "timeout") {
    const late = seq === undefined ? undefined : film.steps[seq - 1];
    return late
      ? t("“{name}” reached its time limit", { name: names.node(late.node) })
      : t("The run reached its time limit");
  }
  if (gently) return t("Stopped by the run that started it, which no longer needed it");
  const what = {
    pause: t("Paused"),
    resume: step ? t("One step taken") : t("Resumed"),
    cancel: t("Cancelled"),
    skip_waits: t("Waits skipped"),
    breakpoints: t("Breakpoints changed"),
  }[signal];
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

export const noteInWords = (note: Film["notes"][number], film: Film, names: Names) =>
  note.kind === "drop" ? dropInWords(note, film, names) : signalInWords(note, film, names);
