import { GitCompareArrows } from "lucide-react";
import { useParams, useSearchParams } from "wouter";
import { FlowFrame, Frame } from "../app/Frame";
import { t } from "../i18n";
import { Chip, Empty, ErrorState, Loading, useTitle } from "../kit";
import { isOver, useRun, useRunDocument, type Run } from "../runs/api";
import { runName } from "../runs/wording";
import { Comparison } from "./Comparison";
import { RunChoices, useRunChoices } from "./RunChoices";

export default function ComparePage() {
  const run = useRun(Number(useParams().id));
  useTitle(t("Compare"));
  if (!run.data)
    return <Frame>{run.error ? <ErrorState error={run.error} onRetry={run.refetch} /> : <Loading />}</Frame>;
  return (
    <FlowFrame
      flowId={run.data.flow}
      tab="runs"
      title={run.data.flow_name}
      status={<Chip icon={GitCompareArrows}>{t("Compare")}</Chip>}
    >
      <Beside run={run.data} />
    </FlowFrame>
  );
}

function Beside({ run }: { run: Run }) {
  const [parameters] = useSearchParams();
  const { query, runs } = useRunChoices(`runs/?flow=${run.flow}`);
  const others = runs.filter((other) => isOver(other) && other.id !== run.id);
  const otherId = Number(parameters.get("with")) || run.retry_of || run.retried_as || others[0]?.id;
  const [other, document] = [useRun(otherId ?? null), useRunDocument(run.id)];
  const failed = [other, document].find(({ error }) => error);
  return (
    <div className="comparison">
      <nav className="comparison-rail" aria-label={t("Other runs")}>
        <h2>{t("Compare {run} with", { run: runName(run) })}</h2>
        <RunChoices
          query={query}
          runs={others}
          current={otherId}
          linkTo={({ id }) => `/runs/${run.id}/compare?with=${id}`}
        />
      </nav>
      {other.data && document.data ? (
        <Comparison
          key={otherId}
          path={`runs/${otherId}/compare/${run.id}/`}
          before={{ name: runName(other.data), runId: other.data.id }}
          after={{ name: runName(run), runId: run.id, document: document.data }}
        />
      ) : failed ? (
        <ErrorState error={failed.error} onRetry={failed.refetch} />
      ) : otherId || query.isPending ? (
        <Loading />
      ) : (
        <Empty icon={GitCompareArrows} title={t("No other run has finished yet")} />
      )}
    </div>
  );
}
