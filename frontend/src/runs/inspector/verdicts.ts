/** Why an edge was or was not taken, in words. */
import type { FlowEdge } from "../../api/flow";
import { portsOf } from "../../canvas/scene/wording";
import { edgesAt } from "../../document/structure";
import { checkSentence, conditionSentence, type Check } from "../../fields/sentence";
import { t } from "../../i18n";
import type { Names } from "../names";
import type { Verdict } from "../playback/entries";
import type { Step } from "../playback/film";

export function portName(port: string, node: string, names: Names): string {
  return portsOf(names.type(node), names.spec(node)).find(({ name }) => name === port)?.label ?? port;
}

export function edgeTitle(edge: FlowEdge, { why }: Verdict, names: Names): string {
  const otherwise = why?.reason === "otherwise" || why?.reason === "not_needed";
  const words = [
    edge.port && edge.port !== "out" && portName(edge.port, edge.from, names),
    edge.label || (edge.when ? conditionSentence(edge.when, names.document) : otherwise && t("otherwise")),
  ];
  return `${words.filter(Boolean).join(" · ") || t("next")} → ${names.node(edge.to)}`;
}

export function checksInWords(checks: Check[] | undefined, names: Names): string[] {
  return (checks ?? []).map((check) => checkSentence(check, names.document));
}

/** Those of a decision table chose a row, not a port. */
const portChecks = ({ checks }: Step) => checks?.filter((check) => !("row" in check));

const held = ({ edges }: Step) => edges?.find(({ why }) => why?.reason === "holds");

/** The number that the canvas shows on the edge whose condition held. */
function placeOfWinner(step: Step, names: Names): number {
  const winner = names.edge(held(step)!.id)!;
  const conditions = edgesAt(names.document, winner).filter(({ when }) => when);
  return conditions.indexOf(winner) + 1;
}

/** One line for each thing that was compared, or one that says why nothing was. */
export function reasons({ id, why }: Verdict, step: Step, names: Names): string[] {
  switch (why?.reason) {
    case "holds":
    case "fails":
      return checksInWords(why.checks, names);
    case "earlier":
      return [t("Not tried: edge {number} came first", { number: placeOfWinner(step, names) })];
    case "otherwise":
      return [t("No condition held")];
    case "not_needed":
      return [t("Only used when no condition holds"), ...checksInWords(held(step)?.why?.checks, names)];
    case "other_port":
      if (step.port === "error") return [t("The step failed")];
      return [
        step.port
          ? t("The step left by “{port}”", { port: portName(step.port, step.node, names) })
          : t("The step did not fail"),
        ...(names.edge(id)?.port === "error" ? [] : checksInWords(portChecks(step), names)),
      ];
    case undefined:
      return step.port === "error" ? [t("The step failed")] : checksInWords(portChecks(step), names);
  }
}
