import { useQuery, useQueryClient } from "@tanstack/react-query";
import { api, getAll } from "../api/client";
import { t, type Said } from "../i18n";
import { undoable } from "../kit";

export interface Base {
  id: number;
  name: string;
  documents: number;
  /** Flows that have one of these still find it. */
  former_names: string[];
}

export interface BaseDocument {
  id: number;
  name: string;
  size: number;
  status: "queued" | "indexing" | "ready" | "failed";
  percent: number;
  passages: number;
  /** Why it failed, or what was left out. */
  problem: Said | null;
  created_at: string;
}

export interface Passage {
  text: string;
  source: string;
  page: number | null;
  heading: string | null;
}

export const KNOWLEDGE = "knowledge";
const POLL_MS = 700;

export const isUnderWay = ({ status }: BaseDocument) => status === "queued" || status === "indexing";

export const basesQuery = { queryKey: [KNOWLEDGE], queryFn: () => getAll<Base>("knowledge/") };

export const useBase = (id: string) =>
  useQuery({ queryKey: [KNOWLEDGE, id], queryFn: () => api.get<Base>(`knowledge/${id}/`) });

export const useDocuments = (base: Base) =>
  useQuery({
    queryKey: [KNOWLEDGE, base.id, "documents"],
    queryFn: () => getAll<BaseDocument>(`knowledge/${base.id}/documents/`),
    refetchInterval: ({ state }) => state.data?.some(isUnderWay) && POLL_MS,
  });

export function useRefresh() {
  const queries = useQueryClient();
  return () => queries.invalidateQueries({ queryKey: [KNOWLEDGE] });
}

/** Deletes a base or a document, and offers to undo that. */
export function useDelete() {
  const change = undoable(useRefresh());
  return (path: string, name: string) =>
    change(
      t("Deleted {name}", { name }),
      () => api.delete(path),
      () => api.post(`${path}undelete/`),
    );
}
