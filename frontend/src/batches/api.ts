import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, type Paged } from "../api/client";
import type { DeclaredInput } from "../api/flow";
import type { Value, ValueObject } from "../api/json";
import type { FileValue } from "../files/file";
import type { Said } from "../i18n";

const POLL_MS = 1000;

export type RowStatus =
  "queued" | "running" | "waiting" | "paused" | "succeeded" | "failed" | "cancelled" | "not_started" | "left_out";

export interface Batch {
  id: number;
  flow: number;
  flow_name: string;
  version: number;
  name: string;
  requester: string;
  created_at: string;
  status: "running" | "done" | "cancelled";
  cancelled_by: string | null;
  hindrance: Said | null;
  headings: string[];
  total: number;
  counts: Partial<Record<RowStatus | "deleted", number>>;
}

export interface BatchRow {
  line: number;
  cells: Value[];
  status: RowStatus;
  run: number | null;
  outcome: string | null;
  error: Said | null;
}

/** A file, and how to read it. */
export interface Source {
  file: FileValue;
  columns?: Record<string, string | null>;
  sheet?: string;
  decimal_mark?: string;
  date_order?: string;
  encoding?: string;
}

export interface Preview {
  version: number;
  inputs: DeclaredInput[];
  headings: string[];
  columns: Record<string, string | null>;
  missing: string[];
  notes: Said[];
  good: number;
  bad: number;
  rows: { line: number; input: ValueObject }[];
  faults: (Said & { line: number })[];
  earlier: number | null;
}

export const batchLink = ({ flow, id }: Pick<Batch, "flow" | "id">) => `/flows/${flow}/batches/${id}`;

export const useBatch = (id: number) =>
  useQuery({
    queryKey: ["batch", id],
    queryFn: () => api.get<Batch>(`batches/${id}/`),
    refetchInterval: ({ state }) => state.data?.status === "running" && POLL_MS,
  });

/** Fetched again whenever the counts move. */
export const useRows = ({ id, counts }: Batch, statuses: string[], after: number) =>
  useQuery({
    queryKey: ["batch-rows", id, statuses, after, counts],
    queryFn: () => api.get<Paged<BatchRow>>(`batches/${id}/rows/?status=${statuses.join()}&after=${after}`),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });

export const usePreview = (flowId: number, source: Source) =>
  useQuery({
    queryKey: ["batch-preview", flowId, source],
    queryFn: () => api.post<Preview>(`flows/${flowId}/batches/preview/`, source),
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: ({ state }) => state.error !== null,
  });
