import { History, Pencil } from "lucide-react";
import { Link, useLocation, useParams, useSearchParams } from "wouter";
import { can } from "../api/client";
import { useNodeTypes, type FlowDocument, type NodeTypes } from "../api/flow";
import { FlowFrame } from "../app/Frame";
import { t } from "../i18n";
import { formatNumber } from "../i18n/format";
import { Button, Chip, Empty, ErrorState, LinkButton, Loading, Notice, toastError, useTitle } from "../kit";
import { backtestLink, isUnderWay, useBacktest, useStartBacktest, useTestedDraft, type Backtest } from "./api";
import { Comparison } from "./Comparison";
import { RunChoices, useRunChoices } from "./RunChoices";
import { Tally, VERDICTS } from "./Tally";
import { causeConditions, causeSentence } from "./wording";

const USUAL_SIZE = 500;

export default function BacktestPage() {
  const { flow, id } = useParams();
  const [backtest, draft, types] = [useBacktest(Number(id)), useTestedDraft(Number(id)), useNodeTypes()];
  const failed = [backtest, draft, types].find(({ error }) => error);
  const title = backtest.data?.flow_name ?? t("Backtest");
  useTitle(title);
  return (
    <FlowFrame
      flowId={backtest.data?.flow ?? Number(flow)}
      tab="design"
      title={title}
      status={<Chip icon={History}>{t("Backtest")}</Chip>}
      actions={backtest.data && can("edit") && <Actions backtest={backtest.data} />}
    >
      {backtest.data && draft.data && types.data ? (
        <Findings backtest={backtest.data} draft={draft.data} types={types.data} />
      ) : failed ? (
        <ErrorState error={failed.error} onRetry={failed.refetch} />
      ) : (
        <Loading />
      )}
    </FlowFrame>
  );
}

function Actions({ backtest }: { backtest: Backtest }) {
  const [, navigate] = useLocation();
  const start = useStartBacktest(backtest.flow);
  const again = () =>
    start.mutate(
      { last: Math.max(backtest.total, USUAL_SIZE), of_tests: backtest.of_tests },
      {
        onSuccess: (next) => navigate(backtestLink(next)),
        onError: toastError,
      },
    );
  return (
    <>
      <Button variant="quiet" icon={History} busy={start.isPending} onClick={again}>
        {t("Backtest again")}
      </Button>
      <LinkButton href={`/flows/${backtest.flow}`} icon={Pencil}>
        {t("Edit the draft")}
      </LinkButton>
      <LinkButton href={`/flows/${backtest.flow}?publish`} variant="primary">
        {t("Publish")}
      </LinkButton>
    </>
  );
}

/** The address holds the group and the run, so that a finding can be sent to a colleague. */
function Findings({ backtest, draft, types }: { backtest: Backtest; draft: FlowDocument; types: NodeTypes }) {
  const [parameters] = useSearchParams();
  const { id, groups } = backtest;
  const open = groups.find((group) => String(group.id) === parameters.get("group")) ?? groups[0];
  const choices = useRunChoices(
    `backtests/${id}/runs/?group=${open?.id ?? ""}&limit=10`,
    isUnderWay(backtest) ? 0 : open?.count,
  );
  const runId = Number(parameters.get("run")) || (open && choices.runs[0]?.id);
  return (
    <div className="comparison">
      <nav className="comparison-rail" aria-label={t("Findings")}>
        <Tally backtest={backtest} />
        {backtest.outdated && <Notice tone="warn">{t("The draft has changed since this backtest.")}</Notice>}
        {groups.map((group) => {
          const { tone, icon: Icon, name } = VERDICTS[group.verdict];
          const link = `${backtestLink(backtest)}?group=${group.id}`;
          return (
            <div key={group.id} className="backtest-group" data-open={group === open || undefined}>
              <Link href={link} replace className={tone} aria-expanded={group === open}>
                <Icon role="img" aria-label={name} />
                <span>{causeSentence(group.cause, types)}</span>
                <Chip tone={tone}>{formatNumber(group.count)}</Chip>
                {causeConditions(group.cause, draft).map((condition, index) => (
                  <small key={index}>{condition}</small>
                ))}
              </Link>
              {group === open && <RunChoices {...choices} current={runId} linkTo={(run) => `${link}&run=${run.id}`} />}
            </div>
          );
        })}
      </nav>
      {runId ? (
        <Comparison
          key={runId}
          path={`backtests/${id}/runs/${runId}/`}
          before={{ name: t("What happened"), runId }}
          after={{ name: t("With the draft"), document: draft }}
        />
      ) : open || isUnderWay(backtest) ? (
        <Loading />
      ) : (
        <Empty icon={History} title={t("No differences found")}>
          {t("Runs that would go differently are shown here, each beside what really happened.")}
        </Empty>
      )}
    </div>
  );
}
