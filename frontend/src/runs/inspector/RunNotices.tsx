import { Flag, Hourglass, Signpost, TriangleAlert } from "lucide-react";
import { t } from "../../i18n";
import { Button, Notice } from "../../kit";
import type { Run } from "../api";
import { Paused } from "../debug/Paused";
import type { Names } from "../names";
import { failingStep, type Step } from "../playback/film";
import type { Playback } from "../playback/usePlayback";
import { useWaitingJoins } from "../reasoning/useJoins";
import { endName, failedItems, queuePlace, queueReason } from "../wording";
import { FailureNotice } from "./FailureNotice";
import { JoinNotice } from "./NodeWithoutStep";
import { WaitNotice, waitsForTimer } from "./WaitNotice";

const MOST_JOINS = 3;

/** Why the run stands where it does. */
export function RunNotices({ playback, run, names }: { playback: Playback; run: Run; names: Names }) {
  const { film, frame, dispatch } = playback;
  const joins = useWaitingJoins(playback, names);
  const live = !film.end && frame === film.frames.length;
  const failing = failingStep(film);
  const waits = film.steps.filter(waitsForTimer).sort((a, b) => a.until - b.until);
  const stepLink = (step: Step) => (
    <button className="text-button" onClick={() => dispatch({ type: "show", seq: step.seq })}>
      {names.node(step.node)}
    </button>
  );
  return (
    <>
      {endName(run) && <Notice icon={Flag} title={t("Ended at “{name}”", { name: endName(run) })} />}
      {run.queue && (
        <Notice icon={Hourglass} title={queuePlace(run.queue)}>
          {queueReason(run.queue)}
        </Notice>
      )}
      {run.status === "paused" && <Paused film={film} run={run} names={names} />}
      {waits[0] && (
        <WaitNotice step={waits[0]} live>
          {waits.length > 1 && <p>{t("{count} steps are waiting; this one is next.", { count: waits.length })}</p>}
          {stepLink(waits[0])} ·{" "}
        </WaitNotice>
      )}
      {live && joins.slice(0, MOST_JOINS).map((join) => <JoinNotice key={join.node} join={join} names={names} />)}
      {run.error && (
        <FailureNotice
          title={run.error.node ? t("Failed at {name}", { name: names.node(run.error.node) }) : t("The run failed")}
          failure={run.error}
          film={film}
          names={names}
        >
          {failing && (
            <Button size="small" onClick={() => dispatch({ type: "show", seq: failing.seq })}>
              {t("Show the step")}
            </Button>
          )}
        </FailureNotice>
      )}
      {run.unknown.length > 0 && run.error?.code !== "outcome_unknown" && (
        <Notice tone="warn" icon={TriangleAlert} title={t("A request got no answer")}>
          {t("It may have been carried out. Before a retry, you are asked whether it happened.")}
        </Notice>
      )}
      {run.failed_items > 0 && (
        <Notice tone="warn" icon={TriangleAlert} title={failedItems(run.failed_items)}>
          {t("The loop carried on with the others.")}
        </Notice>
      )}
      {run.status === "succeeded" && run.dead_ends.length > 0 && (
        <Notice tone="warn" icon={Signpost} title={t("Some branches came to a dead end")}>
          <ul>
            {[...new Set(run.dead_ends)].map((node) => {
              const step = film.steps.findLast((other) => other.node === node);
              return <li key={node}>{step ? stepLink(step) : names.node(node)}</li>;
            })}
          </ul>
        </Notice>
      )}
    </>
  );
}
