/** What to do about a failure, and where in the designer. */
import type { Spot } from "../../designer/spot";
import { readPath } from "../../fields/formula/path";
import { isPhrase, t } from "../../i18n";
import type { Failure, RunRow } from "../api";
import type { Names } from "../names";
import { isFields } from "../playback/entries";
import type { Film } from "../playback/film";

const FAULTS_OF_THE_FLOW = ["missing_value", "type_error", "division_by_zero", "bad_config", "too_many_passes"];

/** For failures that come from using a setting, not from working it out, and so name none. */
const USUAL_FIELDS: Record<string, string> = {
  bad_url: "url",
  network_error: "url",
  http_error: "url",
  too_many_redirects: "url",
  bad_header: "headers",
  host_not_allowed: "credential",
  unknown_credential: "credential",
  wrong_credential: "credential",
  sign_in_failed: "credential",
  bad_address: "to",
  unknown_flow: "flow",
  too_many_passes: "until",
};

/** On the same version, such a run would only fail in the same way again. */
export const needsCorrecting = ({ error }: RunRow) => FAULTS_OF_THE_FLOW.includes(error?.code ?? "");

export function remedyOf(failure: Failure, film: Film, names: Names): { advice?: string; spot?: Spot } {
  const { code, status = 0 } = failure;
  if (code === "http_error" && (status === 429 || status >= 500))
    return { advice: t("The service is busy or has a fault of its own. Retry the run once it works again.") };
  if (!lacksInput(failure, film)) return { advice: adviceFor(code), spot: spotOf(failure, names) };
  return {
    advice: t("Give that input a value under “If it is left out”, then retry on the newest version."),
    spot: { kind: "node", id: film.steps[0]!.node },
  };
}

/** Whether a formula failed for want of an input that the run was not given. */
function lacksInput({ phrase }: Failure, { steps: [start] }: Film): boolean {
  const cause = phrase?.args.cause;
  const [first, second] = (isPhrase(cause) && readPath(String(cause.args.formula))) || [];
  return isFields(start?.output) && start.output[(first === "input" ? second : first) ?? ""] === null;
}

/** For the codes whose own message does not say what to do. */
function adviceFor(code: string): string | undefined {
  switch (code) {
    case "missing_value":
      return t("Check what the steps before this one gave. If the value is not always there, give it a default.");
    case "type_error":
    case "division_by_zero":
    case "bad_config":
      return t("Look at what the step got, correct the node, then retry on the newest version.");
    case "http_error":
      return t("The service refused the request. Its reply is among the step's events.");
    case "network_error":
      return t("Check the address and that the service is up, then retry the run.");
    case "timeout":
      return t("Retry the run, or allow more time in the settings.");
    case "circuit_open":
      return t("This node failed several times in a row, so its calls are held back for a while. Retry later.");
    case "too_many_passes":
      return t("Check the loop's condition, or allow more passes.");
    case "nobody_to_ask":
      return t("Once there is someone to ask, retry the run. The request need not be sent again.");
  }
}

/** A child run's failure comes with the child's own edge or field, which this flow may not have. */
function spotOf({ code, node, edge, field = USUAL_FIELDS[code] }: Failure, names: Names): Spot | undefined {
  if (!node || !names.spec(node)) return undefined;
  if (edge && names.edge(edge)?.from === node) return { kind: "edge", id: edge };
  return { kind: "node", id: node, field: names.type(node)?.fields.find(({ name }) => name === field)?.name };
}
