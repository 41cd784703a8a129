/** Approvals and forms, as the API gives them. On screen both are tasks. */
import { useInfiniteQuery, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { api, type Paged } from "../api/client";
import type { DeclaredInput } from "../api/flow";
import type { Value, ValueObject } from "../api/json";
import type { Said } from "../i18n";
import type { RunStatus } from "../runs/api";

export type TaskStatus = "open" | "decided" | "expired" | "withdrawn";

/** One of the people asked. */
export interface Part {
  username: string;
  name: string;
  waiting: boolean;
  left: boolean;
  decision: string | null;
  label: Said | null;
  comment: string;
  decided_at: string | null;
}

export interface Stage {
  id: number;
  status: TaskStatus;
  people: Part[];
  created_at: string;
  overdue_at: string | null;
}

export interface NamedStage extends Stage {
  name: Said;
  /** Changes to what the requester sent, for the requester alone. */
  corrections: { by: string; label: string; value: Value }[];
}

export interface TaskRow extends Stage {
  kind: "approval" | "form";
  title: string;
  decision: string | null;
  run: number;
  flow_name: string;
  test: boolean;
  requester_name: string | null;
  needed: number;
  expires_at: string | null;
}

export interface Answer {
  decision: string;
  /** Null for the node type's own. */
  label: string | null;
  help: string;
  needs_comment: boolean;
}

export interface Task extends TaskRow {
  details: string;
  show: ValueObject;
  fields: DeclaredInput[];
  values: ValueObject;
  revision: number;
  buttons: Answer[];
  waits_for_you: boolean;
  may_hand_over: boolean;
  requester_sees_comment: boolean;
  approvers_see_comment: boolean;
  earlier: NamedStage[];
  handed_by: string;
  handed_note: string;
  rehearsal: Said | null;
}

export interface Request {
  id: number;
  /** As the form gave it. */
  number: number;
  flow_name: string;
  title: string;
  status: RunStatus;
  outcome: string | null;
  created_at: string;
  stages: NamedStage[];
}

/** The socket tells only of the viewer's own inbox, so what others do is asked for again this often. */
export const OTHERS_MS = 5000;

export function useList<Row>(path: string, refetchInterval?: number) {
  return useInfiniteQuery({
    queryKey: ["approvals", "list", path],
    queryFn: ({ pageParam }) => api.get<Paged<Row>>(pageParam),
    initialPageParam: path,
    getNextPageParam: (page) => page.next,
    select: ({ pages }) => pages.flatMap((page) => page.results),
    refetchInterval,
  });
}

export function useTask(id: number | string) {
  return useQuery({
    queryKey: ["approvals", "task", String(id)],
    queryFn: () => api.get<Task>(`approvals/${id}/`),
    refetchInterval: ({ state }) => state.data?.status === "open" && !state.error && OTHERS_MS,
  });
}

/** A call after which, however it went, every list of tasks may be out of date. */
export function useTaskChange<Given, Result>(
  change: (given: Given) => Promise<Result>,
  done: (result: Result) => void,
) {
  const queries = useQueryClient();
  return useMutation({
    mutationFn: change,
    onSuccess: done,
    onSettled: () => void queries.invalidateQueries({ queryKey: ["approvals"] }),
  });
}
