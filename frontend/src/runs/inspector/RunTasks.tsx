import { lazy, Suspense } from "react";
import type { Film } from "../playback/film";

const OpenTasks = lazy(() => import("../../inbox/task/OpenTasks"));

/** What the run, or a run that it started, waits for people to do. */
export function RunTasks({ runId, film }: { runId: number; film: Film }) {
  const mayWait = film.steps.some((step) => step.status === "waiting" && (step.asks === "approval" || step.child));
  return <Suspense>{mayWait && <OpenTasks runId={runId} />}</Suspense>;
}
