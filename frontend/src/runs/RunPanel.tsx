import { CircleDashed } from "lucide-react";
import { useEffect, useEffectEvent } from "react";
import type { FlowDocument } from "../api/flow";
import type { Selected } from "../canvas/FlowView";
import { t } from "../i18n";
import { Button, Empty, ErrorState, Loading, Tabs } from "../kit";
import type { Run } from "./api";
import { RunControls } from "./controls/RunControls";
import { RunSummary } from "./inspector/RunSummary";
import { StepDetails } from "./inspector/StepDetails";
import { useNames, type Names } from "./names";
import type { Step } from "./playback/film";
import type { Playback } from "./playback/usePlayback";
import { RunIdContext } from "./values/ValueView";
import "./inspector/inspector.css";

interface Props {
  playback: Playback;
  document: FlowDocument;
  /** What is selected on the canvas. The panel tells of it until the viewer moves on in the replay. */
  selected: Selected | null;
  onSelect: (selected: Selected | null) => void;
  /** Called with the new run after a retry. Without it, that run's page opens. */
  onRetried?: (run: Run) => void;
}

function selectedNode(selected: Selected, document: FlowDocument): string | undefined {
  return selected.kind === "node" ? selected.id : document.edges.find(({ id }) => id === selected.id)?.from;
}

/** The step that the panel tells of: the selected node's, or else the replay's own. */
export function inspectedStep(playback: Playback, selected: Selected | null, document: FlowDocument): Step | undefined {
  if (!selected) return playback.subject === "step" ? playback.current : undefined;
  const node = selectedNode(selected, document);
  return playback.shown.findLast((step) => step.node === node);
}

/** The side panel of a run: one step or the whole run, and what can be done with it. */
export function RunPanel({ playback, document, selected, onSelect, onRetried }: Props) {
  const names = useNames(document);
  const { run, moves, dispatch } = playback;
  const deselect = useEffectEvent(() => onSelect(null));
  useEffect(() => {
    if (moves > 0) deselect();
  }, [moves]);

  if (playback.error) return <ErrorState error={playback.error} onRetry={playback.reload} />;
  if (!run || !playback.loaded) return <Loading />;
  const subject = selected ? "step" : playback.current ? playback.subject : "run";
  const step = inspectedStep(playback, selected, document);
  return (
    <RunIdContext value={run.id}>
      <div className="run-panel">
        <Tabs
          label={t("What to inspect")}
          value={subject}
          options={[
            { value: "run", label: t("Whole run") },
            { value: "step", label: t("This step"), disabled: !playback.current && !selected },
          ]}
          onChange={(chosen) => {
            onSelect(null);
            dispatch({ type: "subject", subject: chosen });
          }}
        >
          {subject === "run" ? (
            <RunSummary playback={playback} run={run} names={names} />
          ) : step ? (
            <StepDetails
              playback={playback}
              step={step}
              names={names}
              markedEdge={selected?.kind === "edge" ? selected.id : undefined}
            />
          ) : (
            <NotReached playback={playback} node={(selected && selectedNode(selected, document)) ?? ""} names={names} />
          )}
        </Tabs>
        <RunControls playback={playback} run={run} onRetried={onRetried} />
      </div>
    </RunIdContext>
  );
}

function NotReached({ playback: { film, dispatch }, node, names }: { playback: Playback; node: string; names: Names }) {
  const elsewhere = film.steps.find((step) => step.node === node);
  return (
    <Empty
      icon={CircleDashed}
      title={names.node(node)}
      action={
        elsewhere && (
          <Button onClick={() => dispatch({ type: "show", seq: elsewhere.seq })}>
            {t("Go to step {seq}", { seq: elsewhere.seq })}
          </Button>
        )
      }
    >
      {film.end && !elsewhere ? t("The run never came here.") : t("The run has not come here at this point.")}
    </Empty>
  );
}
