/** What the pages say about a run. */
import type { NodeTypes } from "../api/flow";
import { failureSentence } from "../fields/sentence";
import { plural, t } from "../i18n";
import { formatDuration } from "../i18n/format";
import { statusName } from "../kit";
import type { Queue, RunRow } from "./api";

export const runName = (run: RunRow) => t("Run {number}", { number: run.number });

export const versionName = ({ version }: RunRow) => (version === null ? t("Draft") : `v${version}`);

export function startedBy({ trigger, requester_name: requester, retried_by_name }: RunRow): string {
  return {
    api: requester || "API",
    webhook: t("Webhook"),
    form: requester || t("Public form"),
    schedule: t("Schedule"),
    test: requester || t("Test run"),
    node: t("Test of one node"),
    batch: t("{name}, from a file", { name: requester ?? "" }),
    subflow: t("Another flow"),
    retry: [requester, t("Retry by {name}", { name: retried_by_name ?? "" })].filter(Boolean).join(" · "),
    failure: t("Another run's failure"),
  }[trigger];
}

export function runDuration({ started_at, finished_at }: RunRow): string {
  return started_at && finished_at ? formatDuration(Date.parse(finished_at) - Date.parse(started_at)) : "";
}

export function queuePlace({ place }: Queue): string {
  return t("Number {place} in the queue", { place });
}

export function queueReason({ reason, limit }: Queue): string {
  const most = limit ?? 0;
  switch (reason) {
    case "flow":
      return plural(most, "This flow takes one run at a time.", "This flow takes {count} runs at a time.");
    case "workspace":
      return plural(most, "This workspace takes one run at a time.", "This workspace takes {count} runs at a time.");
    case "worker":
      return t("It starts as soon as a worker has room.");
    case "no_worker":
      return t("No worker is running. Ask an admin to start one.");
  }
}

export const failedItems = (count: number) => plural(count, "{count} item failed", "{count} items failed");

/** What there is to know beyond the run's status, if anything. */
export function runRemark(run: RunRow): string {
  if (run.queue) return `${queuePlace(run.queue)} · ${queueReason(run.queue)}`;
  if (run.error) return failureSentence(run.error);
  return run.failed_items ? failedItems(run.failed_items) : "";
}

/** The run's outcome, unless that only says "End". */
export function endName({ outcome }: RunRow): string {
  return outcome && outcome !== t("End") && outcome.toLowerCase() !== "end" ? outcome : "";
}

export function failedAt({ failed_at: node }: RunRow, types: NodeTypes = {}): string {
  return node ? t("at “{name}”", { name: node.name || t(types[node.type]?.title ?? node.type) }) : "";
}

export function runOutcome(run: RunRow): string {
  const duration = runDuration(run);
  return (
    runRemark(run) ||
    endName(run) ||
    (run.status === "succeeded" && duration ? t("Succeeded in {duration}", { duration }) : statusName(run.status))
  );
}
