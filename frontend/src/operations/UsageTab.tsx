import { ChartColumn } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { useNodeTypes } from "../api/flow";
import { plural, t } from "../i18n";
import { formatNumber } from "../i18n/format";
import { Empty, ErrorState, Loading, Select, Table } from "../kit";
import { Chart } from "../runs/insights/Chart";
import { Section } from "../settings/Section";
import { useReport, type Amounts, type Report } from "./api";
import { dayName, daysOf, monthAgo } from "./calendar";
import { Figures } from "./Figures";
import { Quotas } from "./Quotas";

const MONTHS_OFFERED = 24;

export default function UsageTab() {
  const [ago, setAgo] = useState("0");
  const { data: report, error, refetch } = useReport(...monthAgo(Number(ago)));
  const months = Array.from({ length: MONTHS_OFFERED }, (_, back) => ({
    value: String(back),
    label: dayName(monthAgo(back)[0], { year: "numeric", month: "long" }),
  }));
  return (
    <>
      <Section
        title={t("Usage")}
        description={t("Test runs count too. Days and months are those of UTC.")}
        action={<Select aria-label={t("Month")} value={ago} options={months} onChange={setAgo} />}
      >
        {error ? <ErrorState error={error} onRetry={refetch} /> : report ? <Month report={report} /> : <Loading />}
      </Section>
      <Quotas />
    </>
  );
}

const callCount = ({ calls }: Amounts) => Object.values(calls).reduce((sum, count) => sum + count, 0);

function Month({ report: { first, last, total, flows, days } }: { report: Report }) {
  const { data: nodeTypes } = useNodeTypes();
  if (!flows.length) return <Empty icon={ChartColumn} title={t("No flow ran in this month")} />;
  const types = Object.keys(total.calls);
  const bars = daysOf(first, last).map((day) => {
    const runs = days.find((each) => each.day === day)?.runs ?? 0;
    const words = plural(runs, "{count} run", "{count} runs");
    return { label: dayName(day), words, parts: [{ tone: "accent", value: runs }] };
  });
  return (
    <>
      <Figures
        figures={[
          [t("Runs"), formatNumber(total.runs)],
          [t("Steps"), formatNumber(total.steps)],
          [t("Calls"), formatNumber(callCount(total))],
          [t("Tokens"), formatNumber(total.tokens)],
        ]}
      />
      <Chart title={t("Runs by day")} bars={bars} format={(n) => t("up to {value}", { value: formatNumber(n) })} />
      <Table stacks label={t("Usage by flow")}>
        <thead>
          <tr>
            <th>{t("Flow")}</th>
            {[t("Runs"), t("Failed"), t("Steps"), t("Tokens")].map((name) => (
              <th key={name} className="operations-number">
                {name}
              </th>
            ))}
            {types.map((type) => (
              <th key={type} className="operations-number">
                {t("Calls: {type}", { type: t(nodeTypes?.[type]?.title ?? type) })}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {flows.map(({ flow, name, runs, failed, steps, tokens, calls }) => (
            <tr key={flow}>
              <th scope="row">
                <Link href={`/flows/${flow}/insights`}>{name}</Link>
              </th>
              {[runs, failed, steps, tokens, ...types.map((type) => calls[type] ?? 0)].map((count, column) => (
                <td key={column} className="operations-number">
                  {formatNumber(count)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
    </>
  );
}
