/** Runs as the API gives them. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, can, type Paged } from "../api/client";
import type { FlowDocument } from "../api/flow";
import type { Value } from "../api/json";
import type { Said } from "../i18n";

const POLL_MS = 2000;

export const RUN_STATUSES = ["queued", "running", "waiting", "paused", "succeeded", "failed", "cancelled"] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];

export interface Failure extends Said {
  code: string;
  node?: string | null;
  /** The setting, or the edge's condition, that could not be worked out. */
  field?: string;
  edge?: string;
  /** Of a service's reply. */
  status?: number;
}

export interface Queue {
  reason: "flow" | "workspace" | "worker" | "no_worker";
  place: number;
  limit: number | null;
}

/** A step whose request was sent and never answered. It may be in a child run. */
export interface UnknownOutcome {
  run: number;
  seq: number;
  node: string;
  name: string;
}

export interface RunRow {
  id: number;
  number: number;
  flow: number;
  flow_name: string;
  version: number | null;
  status: RunStatus;
  /** The name of the end that it reached. */
  outcome: string | null;
  test: boolean;
  trigger: "api" | "webhook" | "form" | "schedule" | "batch" | "test" | "node" | "subflow" | "retry" | "failure";
  requester_name: string | null;
  title: string;
  error: Failure | null;
  failed_at: { name: string; type: string } | null;
  created_at: string;
  started_at: string | null;
  finished_at: string | null;
  parent: { run: number; seq: number } | null;
  retry_of: number | null;
  retried_by_name: string | null;
  retried_as: number | null;
  failed_items: number;
  dead_ends: string[];
  queue: Queue | null;
}

export interface Run extends RunRow {
  input: Value;
  output: Value;
  unknown: UnknownOutcome[];
}

export function isOver({ status }: RunRow): boolean {
  return status === "succeeded" || status === "failed" || status === "cancelled";
}

/** By this user: a test run tries a draft, which takes the right to edit. */
export function canBeRetried(run: RunRow): boolean {
  const unfinishedWork = isOver(run) && (run.status !== "succeeded" || run.failed_items > 0);
  return unfinishedWork && run.trigger !== "node" && run.retried_as === null && can(run.test ? "edit" : "run");
}

export function runLink(id: number, seq?: number | null): string {
  return seq ? `/runs/${id}?step=${seq}` : `/runs/${id}`;
}

/** The history state that makes a run's page play it from its first step. */
export const FROM_THE_BEGINNING = "beginning";

export const runKey = (id: number | null) => ["runs", "one", id];

/** Asked again until the run is over: its place in the queue changes with nothing written to its log. */
export function useRun(id: number | null) {
  return useQuery({
    queryKey: runKey(id),
    queryFn: () => api.get<Run>(`runs/${id}/`),
    enabled: id !== null,
    refetchInterval: ({ state }) => (state.data && !isOver(state.data) ? POLL_MS : false),
  });
}

/** One page of runs, kept up to date. */
export function useRuns(path: string) {
  return useQuery({
    queryKey: ["runs", "list", path],
    queryFn: () => api.get<Paged<RunRow>>(path),
    placeholderData: keepPreviousData,
    refetchInterval: POLL_MS,
  });
}

/** The flow as it was when the run began. */
export function useRunDocument(id: number) {
  return useQuery({
    queryKey: ["run-document", id],
    queryFn: async (): Promise<FlowDocument> => {
      const { document } = await api.get<{ document: FlowDocument }>(`runs/${id}/document/`);
      return { ...document, edges: document.edges ?? [] };
    },
    staleTime: Infinity,
  });
}
