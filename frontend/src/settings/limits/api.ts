import { useQuery, useQueryClient } from "@tanstack/react-query";
import { api } from "../../api/client";

export type LimitName = "concurrency" | "queue_limit" | "worker_concurrency";

export interface FlowLimit {
  id: number;
  name: string;
  /** From the published version's settings. */
  own: number | null;
  override: number | null;
}

export type AllLimits = Record<LimitName, number> & { flows: FlowLimit[] };

const queryKey = ["limits"];

export function useLimits() {
  return useQuery({ queryKey, queryFn: () => api.get<AllLimits>("limits/") });
}

export function useChangeLimits() {
  const queries = useQueryClient();
  const keep = (limits: AllLimits) => void queries.setQueryData(queryKey, limits);
  return {
    set: (limits: Partial<Record<LimitName, number>>) => api.patch<AllLimits>("limits/", limits).then(keep),
    override: (flow: number, override: number | null) =>
      api.put<AllLimits>(`limits/flows/${flow}/`, { override }).then(keep),
  };
}
