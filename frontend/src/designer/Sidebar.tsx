import { Suspense } from "react";
import { Loading } from "../kit";
import { useScreen } from "./editor";
import { SidePanel, TestRun } from "./later";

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
