/** Causes and differences in words. */
import type { FlowDocument, NodeTypes } from "../api/flow";
import { titleOf } from "../canvas/scene/wording";
import { conditionSentence } from "../fields/sentence";
import { t } from "../i18n";
import { statusName } from "../kit";
import type { Cause, NodeBrief, Way } from "./api";

export const nameOf = ({ id, type, name }: NodeBrief, types: NodeTypes) =>
  titleOf({ id, type, name: name ?? undefined }, types);

/** What the second run does that the first did not. */
export function causeSentence(cause: Cause, types: NodeTypes): string {
  const name = cause.node ? nameOf(cause.node, types) : "";
  const targets = (ways: Way[]) =>
    ways.map(({ to }) => t("“{name}”", { name: nameOf(to, types) })).join(` ${t("and")} `);
  const [gained, lost] = [targets(cause.gained), targets(cause.lost)];
  switch (cause.reason) {
    case "edge":
      if (!lost) return t("After “{name}”, also goes to {gained}", { name, gained });
      if (!gained) return t("After “{name}”, does not go to {lost}", { name, lost });
      return t("After “{name}”, goes to {gained} instead of {lost}", { name, gained, lost });
    case "status":
      if (cause.status === "succeeded") return t("This time “{name}” succeeds", { name });
      if (cause.status === "failed") return t("This time “{name}” fails", { name });
      return t("“{name}” ends differently: {status}", { name, status: cause.status ? statusName(cause.status) : "" });
    case "passes":
      return t("“{name}” makes another number of passes", { name });
    case "extra_step":
      return t("Also runs “{name}”", { name });
    case "missing_step":
      return t("Leaves out “{name}”", { name });
    case "result":
      return t("Takes the same path to another result");
    case "changed_request":
      return t("“{name}” would send another request, so its answer is not known", { name });
    case "no_recording":
      return name ? t("No answer was recorded for “{name}”", { name }) : t("The recording ends too early");
    case "time_limit":
      return name
        ? t("The new time limit of “{name}” may change its answer", { name })
        : t("The run ran out of time, and that limit has changed");
    case "too_long":
      return t("The draft would take far more steps, so the replay was stopped");
    case "unreadable":
      return t("The run used a kind of node that is no longer installed");
  }
}

/** The conditions that now lead elsewhere. */
export function causeConditions({ gained }: Cause, document: FlowDocument): string[] {
  const edges = document.edges.filter(({ id }) => gained.some((way) => way.id === id));
  return edges.flatMap(({ when }) => (when ? [conditionSentence(when, document)] : []));
}

export const passName = (passes: number[]) =>
  passes.length > 0 ? t("Pass {number}", { number: passes.map((index) => index + 1).join(".") }) : "";
