/** Backtests and comparisons as the API gives them. */
import { useMutation, useQuery } from "@tanstack/react-query";
import { api } from "../api/client";
import type { FlowDocument } from "../api/flow";
import type { Value } from "../api/json";
import type { Check } from "../fields/sentence";
import type { Status } from "../kit";
import type { Failure } from "../runs/api";

const POLL_MS = 400;

/** Enough to name a node that the document at hand may not have. */
export interface NodeBrief {
  id: string;
  type: string;
  name: string | null;
}

export interface Way {
  id: string;
  from: NodeBrief;
  to: NodeBrief;
}

type AtStep = "edge" | "status" | "passes" | "extra_step" | "missing_step" | "changed_request";

/** Where the second of two runs parts from the first, or why a replay had to stop. */
export type Cause = { status: Status | null; gained: Way[]; lost: Way[] } & (
  | { reason: AtStep; node: NodeBrief }
  | { reason: "result" | "no_recording" | "time_limit" | "too_long" | "unreadable"; node: NodeBrief | null }
);

export interface Group {
  id: number;
  verdict: "changed" | "unknown";
  count: number;
  cause: Cause;
}

export interface Backtest {
  id: number;
  flow: number;
  flow_name: string;
  status: "queued" | "running" | "done" | "failed";
  outdated: boolean;
  of_tests: boolean;
  total: number;
  same: number;
  changed: number;
  unknown: number;
  groups: Group[];
}

export interface Side {
  /** Null for a replay that had to stop. */
  status: Status | null;
  error: Failure | null;
  nodes: Record<string, Status>;
  edges: string[];
  parting: { seq: number; passes: number[]; checks: Check[] } | null;
}

export interface Difference {
  node: string | null;
  passes: number[];
  part: "result" | "request" | "output";
  path: (string | number)[];
  before?: Value;
  after?: Value;
  /** Stands for the rest of the value's differences. */
  more?: true;
}

export interface Compared {
  cause: Cause | null;
  gap?: Cause | null;
  before: Side;
  after: Side;
  differences: Difference[];
  more: boolean;
}

export const isUnderWay = ({ status }: Backtest) => status === "queued" || status === "running";

export const backtestLink = ({ flow, id }: Backtest) => `/flows/${flow}/backtests/${id}`;

export function useStartBacktest(flowId: number) {
  return useMutation({
    mutationFn: (runs: { last?: number; of_tests?: boolean }) => api.post<Backtest>(`flows/${flowId}/backtests/`, runs),
  });
}

export function useBacktest(id: number | undefined) {
  return useQuery({
    queryKey: ["backtest", id],
    queryFn: () => api.get<Backtest>(`backtests/${id}/`),
    enabled: id !== undefined,
    gcTime: 0,
    refetchInterval: ({ state }) => (state.data && isUnderWay(state.data) ? POLL_MS : false),
  });
}

export function useTestedDraft(id: number) {
  return useQuery({
    queryKey: ["backtest-document", id],
    queryFn: async (): Promise<FlowDocument> => {
      const { document } = await api.get<{ document: FlowDocument }>(`backtests/${id}/document/`);
      return { ...document, edges: document.edges ?? [] };
    },
    staleTime: Infinity,
  });
}

export function useCompared(path: string) {
  return useQuery({ queryKey: ["compared", path], queryFn: () => api.get<Compared>(path), staleTime: Infinity });
}
