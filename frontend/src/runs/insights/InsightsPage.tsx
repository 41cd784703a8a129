import { ChartColumn } from "lucide-react";
import { useMemo, useState } from "react";
import { useParams, useSearchParams } from "wouter";
import { FlowFrame } from "../../app/Frame";
import { FlowView, type Selected } from "../../canvas/FlowView";
import { plural, t } from "../../i18n";
import { formatDateTime } from "../../i18n/format";
import { Empty, ErrorState, Loading, Notice, Segmented, Select, useTitle } from "../../kit";
import { versionOptions } from "../filters/choices";
import { daysBack } from "../filters/times";
import { useFlowVersion, type FlowVersion } from "../filters/useFlowVersion";
import { useNames } from "../names";
import { useInsights } from "./api";
import { paint } from "./paint";
import { PartRuns } from "./PartRuns";
import { Summary, totalOf } from "./Summary";
import "./insights.css";

const USUAL_DAYS = "30";

export default function InsightsPage() {
  const flowId = Number(useParams().id);
  const [params] = useSearchParams();
  const { data, error, refetch } = useFlowVersion(flowId, params.get("version"));
  useTitle([t("Insights"), data?.flow.name].filter(Boolean).join(" · "));
  return (
    <FlowFrame flowId={flowId} tab="insights" title={data?.flow.name ?? t("Insights")}>
      {data ? <Painted {...data} /> : error ? <ErrorState error={error} onRetry={refetch} /> : <Loading />}
    </FlowFrame>
  );
}

function Painted({ flow, document }: FlowVersion) {
  const [params, setParams] = useSearchParams();
  const choose = (name: string) => (value: string) =>
    setParams({ ...Object.fromEntries(params), [name]: value }, { replace: true });
  const periods = [
    { value: "1", label: t("Today") },
    ...[7, 30, 90].map((days) => ({ value: `${days}`, label: plural(days, "{count} day", "{count} days") })),
  ];
  const days = periods.find(({ value }) => value === params.get("days"))?.value ?? USUAL_DAYS;
  const version = params.get("version") ?? "";
  const since = daysBack(Number(days));
  const covered = new URLSearchParams({ flow: `${flow.id}`, test: "false", since, ...(version && { version }) });
  const listOf = (more: Record<string, string>) =>
    `/runs?${new URLSearchParams([...covered, ...Object.entries(more)])}`;

  const { data: insights, error, refetch } = useInsights(flow.id, covered, days === "1" ? "hour" : "day");
  const names = useNames(document);
  const states = useMemo(() => insights && paint(document, insights), [document, insights]);
  const [selected, setSelected] = useState<Selected | null>(null);
  const runs = insights && totalOf(insights.series, (slot) => slot.runs);

  return (
    <div className="insights">
      <div className="insights-canvas">
        <FlowView document={document} {...(runs ? states : {})} selected={selected} onSelect={setSelected} />
      </div>
      <aside aria-label={t("Insights")}>
        <div className="row insights-scope">
          <Segmented label={t("Period")} options={periods} value={days} onChange={choose("days")} />
          <Select
            aria-label={t("Version")}
            options={[{ value: "", label: t("All versions") }, ...versionOptions(flow.published)]}
            value={version}
            onChange={choose("version")}
          />
        </div>
        {!insights ? (
          error ? (
            <ErrorState error={error} onRetry={refetch} />
          ) : (
            <Loading />
          )
        ) : !runs ? (
          <Empty icon={ChartColumn} title={t("No real runs in this period")}>
            {t("Once the published flow has run, its counts, failures and times show here. Test runs are left out.")}
          </Empty>
        ) : (
          <>
            {error && (
              <Notice tone="warn" title={t("These figures may be out of date")}>
                {error.message}
              </Notice>
            )}
            <small>
              {plural(runs, "Covers the one real run since {time}.", "Covers all {count} real runs since {time}.", {
                time: formatDateTime(insights.since),
              })}{" "}
              {!version && t("They are drawn on v{number}.", { number: flow.published ?? 0 })}{" "}
              {insights.timed_runs > 0 &&
                plural(
                  insights.timed_runs,
                  "Times on the nodes are from the latest that ended.",
                  "Times on the nodes are medians over the latest {count} that ended.",
                )}
            </small>
            {selected ? (
              <PartRuns
                part={selected}
                insights={insights}
                names={names}
                covered={covered}
                onBack={() => setSelected(null)}
              />
            ) : (
              <>
                <Summary insights={insights} names={names} listOf={listOf} />
                <small>{t("Click an edge to list the runs that took it.")}</small>
              </>
            )}
          </>
        )}
      </aside>
    </div>
  );
}
