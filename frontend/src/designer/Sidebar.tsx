import { lazy, Suspense } from "react";
import { Loading } from "../kit";
import { useScreen } from "./editor";

// The canvas is drawn without waiting for either.
const SidePanel = lazy(() => import("./panels/SidePanel"));
const TestRun = lazy(() => import("./testing/TestRun"));

/** The settings of what is selected, or the test run while one is shown. */
export function Sidebar() {
  const runId = useScreen((screen) => screen.runId);
  return (
    <Suspense
      fallback={
        <div className="side">
          <Loading />
        </div>
      }
    >
      {runId === undefined ? <SidePanel /> : <TestRun key={runId} runId={runId} />}
    </Suspense>
  );
}
