import { GitCompareArrows, Link2, Pencil, Printer } from "lucide-react";
import { useEffect, useState } from "react";
import { Link, useParams } from "wouter";
import { ApiError, can } from "../api/client";
import { useNodeTypes } from "../api/flow";
import { Frame } from "../app/Frame";
import { NotFoundPage } from "../app/plainPages";
import { SaveAsTest } from "../backtest/SaveAsTest";
import { needsLayout } from "../canvas/scene/positions";
import { t } from "../i18n";
import { Chip, copyText, ErrorState, IconButton, IconLink, LinkButton, Loading, StatusBadge, useTitle } from "../kit";
import { FROM_THE_BEGINNING, isOver, useRun, useRunDocument, type Run } from "./api";
import { RecentRuns } from "./list/RecentRuns";
import type { Opening } from "./playback/player";
import { usePlayback } from "./playback/usePlayback";
import { Replay } from "./Replay";
import { runName, versionName } from "./wording";
import "./runPage.css";

export default function RunPage() {
  const runId = Number(useParams().id);
  const { data, error } = useRun(runId);
  // The bar and the rail stay in place while the next run loads.
  const [run, setRun] = useState<Run>();
  if (data && data !== run) setRun(data);
  useTitle(run ? `${runName(run)} · ${run.flow_name}` : t("Runs"));
  if (error instanceof ApiError && error.status === 404)
    return (
      <Frame>
        <NotFoundPage />
      </Frame>
    );
  return (
    <Frame flow={run && barOf(run)} standIn={!run && !error}>
      <div className="run-page">
        {run && <RecentRuns current={run} />}
        <Projector key={runId} runId={runId} />
      </div>
    </Frame>
  );
}

/** It holds the replay's state, so that each frame draws only this part of the page again. */
function Projector({ runId }: { runId: number }) {
  const [opening] = useState<Opening>(
    () =>
      Number(new URLSearchParams(location.search).get("step")) ||
      (history.state === FROM_THE_BEGINNING ? "beginning" : "latest"),
  );
  const playback = usePlayback(runId, opening);
  const document = useRunDocument(runId);
  // What the canvas will need is fetched beside the log, not after it.
  useNodeTypes();
  useEffect(() => {
    if (document.data && needsLayout(document.data)) import("../canvas/scene/layout").catch(() => {});
  }, [document.data]);

  const error = playback.error ?? document.error;
  if (error) return <ErrorState error={error} onRetry={() => [playback.reload(), document.refetch()]} />;
  if (!playback.loaded || !playback.run || !document.data) return <Loading />;
  return <Replay runId={runId} playback={playback} document={document.data} />;
}

const barOf = (run: Run) => ({
  flowId: run.flow,
  tab: "runs" as const,
  title: (
    <span className="run-title">
      <Link href={`/runs?flow=${run.flow}`} className="truncate">
        {run.flow_name}
      </Link>
      <span>{runName(run)}</span>
    </span>
  ),
  status: (
    <span className="row run-extras">
      <StatusBadge status={run.status} />
      <Chip>{run.test ? t("Test") : versionName(run)}</Chip>
    </span>
  ),
  actions: (
    <span className="row run-extras">
      <IconButton icon={Link2} label={t("Copy link")} onClick={() => copyText(location.href)} />
      <IconLink href={`/runs/${run.id}/record`} icon={Printer} label={t("Print")} />
      {isOver(run) && <IconLink href={`/runs/${run.id}/compare`} icon={GitCompareArrows} label={t("Compare")} />}
      {isOver(run) && run.trigger !== "node" && can("edit") && <SaveAsTest runId={run.id} />}
      {can("edit") && (
        <LinkButton href={`/flows/${run.flow}`} icon={Pencil}>
          {t("Edit the draft")}
        </LinkButton>
      )}
    </span>
  ),
});
