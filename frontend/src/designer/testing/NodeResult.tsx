import { t } from "../../i18n";
import { ErrorState, Loading, StatusBadge } from "../../kit";
import { isOver } from "../../runs/api";
import { RunControls } from "../../runs/controls/RunControls";
import { StepActions } from "../../runs/debug/StepActions";
import { WaysContext, type Ways } from "../../runs/inspector/context";
import { gotBy } from "../../runs/inspector/got";
import { gaveLabels, gotLabels } from "../../runs/inspector/labels";
import { RunTasks } from "../../runs/inspector/RunTasks";
import { StepNotices } from "../../runs/inspector/StepNotices";
import { portName } from "../../runs/inspector/verdicts";
import { useNames } from "../../runs/names";
import { stepBadge } from "../../runs/playback/picture";
import { usePlayback } from "../../runs/playback/usePlayback";
import { gotRequest } from "../../runs/reasoning/origins";
import { ValueSection } from "../../runs/values/ValueSection";
import { RunIdContext } from "../../runs/values/ValueView";
import { runRemark } from "../../runs/wording";
import { useEditor } from "../editor";
import "../../runs/inspector/inspector.css";

/** How the one step of a node's test goes. */
export function NodeResult({ runId, nodeId }: { runId: number; nodeId: string }) {
  const editor = useEditor();
  const names = useNames(editor.document);
  const playback = usePlayback(runId, "latest");
  const { run, film, error, reload } = playback;
  const step = film.steps.find(({ node }) => node === nodeId);
  if (error) return <ErrorState error={error} onRetry={reload} />;
  if (!run || !step) return <Loading label={(run && runRemark(run)) || undefined} />;

  const ways: Ways = {
    trace: (seq) => playback.dispatch({ type: "show", seq }),
    edit(spot) {
      editor.open(undefined);
      editor.openSpot(spot);
    },
  };
  return (
    <RunIdContext value={runId}>
      <WaysContext value={ways}>
        <div className="row">
          <StatusBadge status={step.status} />
          <small>{stepBadge(step)}</small>
          <span className="push" />
          <StepActions run={run} step={step} names={names} />
        </div>
        <StepNotices film={film} step={step} names={names} />
        {step.status === "succeeded" && step.port && step.port !== "out" && (
          <b>{t("The step left by “{port}”", { port: portName(step.port, nodeId, names) })}</b>
        )}
        <RunTasks runId={runId} film={film} />
        {gotRequest(step, names) && !(step.asks === "approval" && step.status === "waiting") && (
          <ValueSection
            title={step.withheld ? t("Would have sent") : t("Got")}
            value={gotBy(step, names)}
            labels={gotLabels(step, names)}
          />
        )}
        {step.status === "succeeded" && !step.withheld && (
          <ValueSection title={t("Gave")} value={step.output ?? null} labels={gaveLabels(nodeId, names)} />
        )}
        {!isOver(run) && step.status === "waiting" && <RunControls playback={playback} run={run} />}
      </WaysContext>
    </RunIdContext>
  );
}
