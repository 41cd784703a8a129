import { ArrowLeft } from "lucide-react";
import { useEffect, useEffectEvent } from "react";
import { useLocation } from "wouter";
import { can } from "../api/client";
import type { FlowDocument } from "../api/flow";
import type { Selected } from "../canvas/FlowView";
import { againLink, spotLink, type Again, type Spot } from "../designer/spot";
import { t } from "../i18n";
import { Button, ErrorState, Loading, Tabs } from "../kit";
import type { Run } from "./api";
import { RunControls } from "./controls/RunControls";
import { Paused } from "./debug/Paused";
import { WaysContext, type Ways } from "./inspector/context";
import { JoinDetails, NotReached } from "./inspector/NodeWithoutStep";
import { RunSummary } from "./inspector/RunSummary";
import { RunTasks } from "./inspector/RunTasks";
import { StepDetails } from "./inspector/StepDetails";
import { useNames, type Names } from "./names";
import type { Step } from "./playback/film";
import type { Playback } from "./playback/usePlayback";
import { useWaitingJoins } from "./reasoning/useJoins";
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
  /** Called with the place where a failure can be put right. Without it, the designer opens there. */
  onEdit?: (spot: Spot) => void;
  /** The same for "Run again from here". */
  onAgain?: (again: Again) => void;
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
export function RunPanel({ playback, document, selected, onSelect, onRetried, onEdit, onAgain }: Props) {
  const names = useNames(document);
  const { run, moves, dispatch } = playback;
  const [, navigate] = useLocation();
  const joins = useWaitingJoins(playback, names);
  const deselect = useEffectEvent(() => onSelect(null));
  useEffect(() => {
    if (moves > 0) deselect();
  }, [moves]);

  if (playback.error) return <ErrorState error={playback.error} onRetry={playback.reload} />;
  if (!run || !playback.loaded) return <Loading />;
  const subject = selected ? "step" : playback.current ? playback.subject : "run";
  const step = inspectedStep(playback, selected, document);
  const join = joins.find(({ node }) => selected?.kind === "node" && node === selected.id);
  const ways: Ways = {
    trace: (seq) => dispatch({ type: "trace", seq, from: step?.seq }),
    edit: can("edit") ? (onEdit ?? ((spot) => navigate(spotLink(run.flow, spot, run.id)))) : undefined,
    again: can("edit") ? (onAgain ?? ((again) => navigate(againLink(run.flow, again)))) : undefined,
  };
  const standsHere = run.status === "paused" && playback.frame === playback.film.frames.length;
  return (
    <RunIdContext value={run.id}>
      <WaysContext value={ways}>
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
            <RunTasks runId={run.id} film={playback.film} />
            {subject === "step" && !selected && <WayBack playback={playback} names={names} />}
            {subject === "step" && standsHere && (
              <>
                <Paused film={playback.film} run={run} names={names} />
                <hr className="paused-rule" />
              </>
            )}
            {subject === "run" ? (
              <RunSummary playback={playback} run={run} names={names} />
            ) : join ? (
              <JoinDetails join={join} names={names} />
            ) : step ? (
              <StepDetails
                playback={playback}
                step={step}
                names={names}
                markedEdge={selected?.kind === "edge" ? selected.id : undefined}
              />
            ) : (
              <NotReached
                playback={playback}
                node={(selected && selectedNode(selected, document)) ?? ""}
                names={names}
              />
            )}
          </Tabs>
          <RunControls playback={playback} run={run} onRetried={onRetried} />
        </div>
      </WaysContext>
    </RunIdContext>
  );
}

/** It takes the focus, since the link that led here is gone. */
function WayBack({ playback: { film, trail, dispatch }, names }: { playback: Playback; names: Names }) {
  const left = film.steps[(trail.at(-1) ?? 0) - 1];
  if (!left) return null;
  return (
    <Button
      key={trail.length}
      className="trail-back"
      size="small"
      variant="quiet"
      icon={ArrowLeft}
      autoFocus
      onClick={() => dispatch({ type: "return" })}
    >
      <span className="truncate">{t("Back to {name}", { name: names.node(left.node) })}</span>
    </Button>
  );
}
