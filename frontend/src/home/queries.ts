/** The workspace's flows as the lists show them, and the requests that change the lists. */
import { keepPreviousData, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useLocation } from "wouter";
import { api, getAll, type Paged } from "../api/client";
import type { Flow } from "../api/flow";
import type { Status } from "../kit";

const LISTS = "flow-lists";
const HEALTH_EVERY_MS = 15_000;

export interface FlowSummary extends Omit<Flow, "document" | "problems"> {
  description: string;
  folder: string;
  updated_by: string | null;
  deleted_at: string | null;
}

export interface Health {
  flow: number;
  /** Newest first. */
  recent: Status[];
  last_run_at: string | null;
}

/** The most recently edited come first. */
export function useFlows(filter: { search?: string; bin?: "true" }) {
  const query = new URLSearchParams([["limit", "1000"], ...Object.entries(filter).filter(([, value]) => value)]);
  return useQuery({
    queryKey: [LISTS, query.toString()],
    queryFn: () => getAll<FlowSummary>(`flows/?${query}`),
    select: (flows) => flows.toSorted((a, b) => lastTouched(b) - lastTouched(a)),
    placeholderData: keepPreviousData,
  });
}

const lastTouched = (flow: FlowSummary) => Date.parse(flow.deleted_at ?? flow.updated_at);

export function useHealth() {
  return useQuery({
    queryKey: ["flow-health"],
    queryFn: () => api.get<Paged<Health>>("runs/health/"),
    select: ({ results }) => new Map(results.map((health) => [health.flow, health])),
    refetchInterval: HEALTH_EVERY_MS,
  });
}

export function useRefreshLists() {
  const client = useQueryClient();
  return () => client.invalidateQueries({ queryKey: [LISTS] });
}

/** Sends a request that makes a flow, files the flow in `folder`, and opens it. */
export function useNewFlow(request: () => Promise<Flow>, folder = "") {
  const [, navigate] = useLocation();
  return useMutation({
    mutationFn: async () => {
      const flow = await request();
      if (folder) await moveFlow(flow.id, folder);
      return flow;
    },
    onSuccess: (flow) => navigate(`/flows/${flow.id}`),
  });
}

export const moveFlow = (id: number, folder: string) => api.patch(`flows/${id}/`, { folder });
export const deleteFlow = (id: number) => api.delete(`flows/${id}/`);
export const undeleteFlow = (id: number) => api.post(`flows/${id}/undelete/`);
