import { ArrowLeft } from "lucide-react";
import { Link } from "wouter";
import type { Selected } from "../../canvas/FlowView";
import { plural, t } from "../../i18n";
import { formatDateTime, formatDuration } from "../../i18n/format";
import { Button, ErrorState, LinkButton, Loading, StatusIcon } from "../../kit";
import { runLink, useRuns } from "../api";
import { edgeName } from "../filters/choices";
import type { Names } from "../names";
import { runName } from "../wording";
import type { Insights } from "./api";

const MOST_LISTED = 20;

interface Props {
  part: Selected;
  insights: Insights;
  names: Names;
  /** The filters that the insights cover. */
  covered: URLSearchParams;
  onBack: () => void;
}

/** The runs that took an edge, or that failed at a node. */
export function PartRuns({ part: { kind, id }, insights, names, covered, onBack }: Props) {
  const edge = kind === "edge" ? names.edge(id) : undefined;
  const time = edge ? undefined : insights.times.find(({ node }) => node === id);
  const tally = edge
    ? insights.edges.find((each) => each.edge === id)
    : insights.failures.find((each) => each.node === id);
  const count = tally?.runs ?? 0;
  const query = new URLSearchParams([...covered, [edge ? "edge" : "failed_node", id]]);
  return (
    <section className="stack insights-part">
      <Button size="small" variant="quiet" icon={ArrowLeft} onClick={onBack}>
        {t("Whole flow")}
      </Button>
      <h2>{edge ? edgeName(edge, names) : names.node(id)}</h2>
      {time && (
        <p>
          {plural(time.steps, "Its one step took {time}.", "Over {count} steps, its median time was {time}.", {
            time: formatDuration(time.median_ms),
          })}
        </p>
      )}
      <p>
        {edge
          ? plural(count, "{count} run took this edge.", "{count} runs took this edge.")
          : plural(count, "{count} run failed here.", "{count} runs failed here.")}
      </p>
      {count > 0 && <Latest key={`${query}`} query={query} />}
    </section>
  );
}

function Latest({ query }: { query: URLSearchParams }) {
  const { data, error, refetch } = useRuns(`runs/?${query}&limit=${MOST_LISTED}`);
  if (!data) return error ? <ErrorState error={error} onRetry={refetch} /> : <Loading />;
  return (
    <>
      <LinkButton href={`/runs?${query}`}>{t("Show them in the list")}</LinkButton>
      <ul className="insights-runs">
        {data.results.map((run) => (
          <li key={run.id}>
            <Link href={runLink(run.id)} className="row">
              <StatusIcon status={run.status} />
              <b>{runName(run)}</b>
              <span className="truncate">{run.title}</span>
              <small className="push">{formatDateTime(run.created_at)}</small>
            </Link>
          </li>
        ))}
      </ul>
    </>
  );
}
