/** What the canvas shows of a flow's insights. */
import type { FlowDocument } from "../../api/flow";
import type { States } from "../../canvas/marks";
import { plural } from "../../i18n";
import { formatDuration } from "../../i18n/format";
import type { Insights } from "./api";

export const runCount = (count: number) => plural(count, "{count} run", "{count} runs");
export const failedCount = (count: number) => plural(count, "{count} failed", "{count} failed");

export function paint({ nodes, edges }: FlowDocument, insights: Insights): { nodeStates: States; edgeStates: States } {
  const taken = new Map(insights.edges.map(({ edge, runs }) => [edge, runs]));
  const failures = new Map(insights.failures.map(({ node, runs }) => [node, runs]));
  const times = new Map(insights.times.map(({ node, median_ms }) => [node, median_ms]));
  const reached = new Set(edges.filter(({ id }) => taken.has(id)).flatMap(({ from, to }) => [from, to]));

  const ofNode = (id: string) => {
    const [failed, time] = [failures.get(id), times.get(id)];
    const badge = [failed && failedCount(failed), time !== undefined && formatDuration(time)];
    const state = failed ? "failed" : reached.has(id) || times.has(id) ? "succeeded" : "idle";
    return { state, badge: badge.filter(Boolean).join(" · ") };
  };
  const ofEdge = (id: string) =>
    taken.has(id) ? { state: "taken", badge: runCount(taken.get(id)!) } : { state: "not-taken" };
  return {
    nodeStates: Object.fromEntries(nodes.map(({ id }) => [id, ofNode(id)])),
    edgeStates: Object.fromEntries(edges.map(({ id }) => [id, ofEdge(id)])),
  };
}
