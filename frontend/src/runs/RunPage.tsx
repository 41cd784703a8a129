import { Link2, Pencil } from "lucide-react";
import { useEffect, useState } from "react";
import { Link, useParams, useSearchParams } from "wouter";
import { ApiError, can } from "../api/client";
import type { FlowDocument } from "../api/flow";
import { FlowFrame, Frame } from "../app/Frame";
import { NotFoundPage } from "../app/plainPages";
import { FlowView } from "../canvas/FlowView";
import { t } from "../i18n";
import { Button, Chip, copyText, ErrorState, LinkButton, Loading, StatusBadge, useTitle } from "../kit";
import { FROM_THE_BEGINNING, runLink, useRunDocument, type Run } from "./api";
import { RecentRuns } from "./list/RecentRuns";
import { usePlayback, type Playback } from "./playback/usePlayback";
import { inspectedStep, RunPanel, type Selection } from "./RunPanel";
import { Timeline } from "./Timeline";
import { handleReplayKey } from "./timeline/keys";
import { runName, versionName } from "./wording";
import "./runPage.css";

/** Browsers refuse a page that rewrites its address many times a second, as scrubbing would. */
const ADDRESS_DELAY_MS = 120;

export default function RunPage() {
  const runId = Number(useParams().id);
  const [params] = useSearchParams();
  const playback = usePlayback(
    runId,
    Number(params.get("step")) || (history.state === FROM_THE_BEGINNING ? "beginning" : "latest"),
  );
  const document = useRunDocument(runId);
  const error = playback.error ?? document.error;
  if (error instanceof ApiError && error.status === 404)
    return (
      <Frame>
        <NotFoundPage />
      </Frame>
    );
  if (error)
    return (
      <Frame>
        <ErrorState error={error} onRetry={() => [playback.reload(), document.refetch()]} />
      </Frame>
    );
  if (!playback.run || !playback.loaded || !document.data)
    return (
      <Frame>
        <Loading />
      </Frame>
    );
  return <Replay key={runId} playback={playback} run={playback.run} document={document.data} />;
}

function Replay({ playback, run, document }: { playback: Playback; run: Run; document: FlowDocument }) {
  const [selected, setSelected] = useState<Selection>(null);
  const step = inspectedStep(playback, selected, document);
  const link = runLink(run.id, playback.playing && !selected ? null : step?.seq);
  const { dispatch } = playback;
  useTitle(`${runName(run)} · ${run.flow_name}`);

  useEffect(() => {
    const timer = setTimeout(() => history.replaceState(null, "", link), ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [link]);

  useEffect(() => {
    const listener = (event: KeyboardEvent) => handleReplayKey(event, dispatch);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, [dispatch]);

  return (
    <FlowFrame
      flowId={run.flow}
      tab="runs"
      title={
        <span className="run-title">
          <Link href={`/runs?flow=${run.flow}`} className="truncate">
            {run.flow_name}
          </Link>{" "}
          <span>{runName(run)}</span>
        </span>
      }
      status={
        <span className="row run-extras">
          <StatusBadge status={run.status} />
          <Chip>{run.test ? t("Test") : versionName(run)}</Chip>
        </span>
      }
      actions={
        <span className="row run-extras">
          <Button variant="quiet" icon={Link2} onClick={() => copyText(location.origin + link)}>
            {t("Copy link")}
          </Button>
          {can("edit") && (
            <LinkButton href={`/flows/${run.flow}`} icon={Pencil}>
              {t("Edit the draft")}
            </LinkButton>
          )}
        </span>
      }
    >
      <div className="run-page">
        <RecentRuns current={run} />
        <div className="run-canvas">
          <FlowView
            document={document}
            nodeStates={playback.nodeStates}
            edgeStates={playback.edgeStates}
            selected={selected ?? (step ? { kind: "node", id: step.node } : null)}
            onSelect={setSelected}
            focus={selected ? undefined : step?.node}
          />
          <ul className="row float run-legend" aria-label={t("How edges are drawn")}>
            <li data-line="taken">{t("Taken")}</li>
            <li data-line="not-taken">{t("Not taken")}</li>
            <li>{t("Not reached")}</li>
          </ul>
        </div>
        <Timeline playback={playback} document={document} />
        <aside aria-label={t("Inspector")}>
          <RunPanel playback={playback} document={document} selected={selected} onSelect={setSelected} />
        </aside>
      </div>
    </FlowFrame>
  );
}
