import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, type Paged } from "../../api/client";
import { OTHERS_MS, type TaskRow } from "../../inbox/api";
import { isOver, type RunRow } from "../api";

/** Finds the oldest task that each of these runs waits for. */
export function useOpenTasks(runs: RunRow[]): (run: RunRow) => TaskRow | undefined {
  const ids = runs.flatMap(({ id, status }) => (status === "waiting" ? id : [])).join();
  const { data } = useQuery({
    queryKey: ["approvals", "of-runs", ids],
    queryFn: () => api.get<Paged<TaskRow>>(`approvals/open/?runs=${ids}&limit=200`),
    enabled: ids !== "",
    placeholderData: keepPreviousData,
    refetchInterval: OTHERS_MS,
  });
  return (run) => (isOver(run) ? undefined : data?.results.findLast((task) => task.run === run.id));
}
