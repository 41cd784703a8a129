/** A flow's runs, summed up. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api } from "../../api/client";

const POLL_MS = 30_000;

export type Interval = "hour" | "day";

export interface Slot {
  at: string;
  runs: number;
  succeeded: number;
  failed: number;
  /** The runs that `mean_ms` is of: they succeeded, and are not retries. */
  timed: number;
  mean_ms: number | null;
}

export interface Insights {
  since: string;
  series: Slot[];
  outcomes: { outcome: string; runs: number }[];
  failures: { node: string; runs: number }[];
  edges: { edge: string; runs: number }[];
  /** How many of the latest runs `times` comes from. */
  timed_runs: number;
  times: { node: string; steps: number; median_ms: number }[];
}

export function useInsights(flowId: number, query: URLSearchParams, interval: Interval) {
  const path = `flows/${flowId}/insights/?${query}&interval=${interval}`;
  return useQuery({
    queryKey: ["runs", "insights", path],
    queryFn: async () => ({ ...(await api.get<Insights>(path)), interval }),
    placeholderData: keepPreviousData,
    refetchInterval: POLL_MS,
  });
}
