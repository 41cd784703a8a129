import { Fragment } from "react";
import { Link } from "wouter";
import { t } from "../../i18n";
import { formatClock, formatDay } from "../../i18n/format";
import { StatusIcon } from "../../kit";
import { runLink, useRuns, type RunRow } from "../api";
import { runName, runOutcome } from "../wording";

const MOST_LISTED = 30;

/** The rail beside a run: its flow's latest runs, by day. */
export function RecentRuns({ current }: { current: RunRow }) {
  const { data } = useRuns(`runs/?flow=${current.flow}&limit=${MOST_LISTED}`);
  const runs = data?.results ?? [];
  const days = runs.map((run) => formatDay(run.created_at));
  return (
    <nav className="recent-runs" aria-label={t("Recent runs")}>
      {runs.map((run, index) => (
        <Fragment key={run.id}>
          {days[index] !== days[index - 1] && <h2>{days[index]}</h2>}
          <Link href={runLink(run.id)} className="recent-run" aria-current={run.id === current.id ? "page" : undefined}>
            <StatusIcon status={run.status} />
            <span className="truncate">{run.title || runName(run)}</span>
            <small>{formatClock(run.created_at)}</small>
            <small className="truncate">{[run.test && t("Test"), runOutcome(run)].filter(Boolean).join(" · ")}</small>
          </Link>
        </Fragment>
      ))}
      {data?.next && <Link href={`/runs?flow=${current.flow}`}>{t("Show all")}</Link>}
    </nav>
  );
}
