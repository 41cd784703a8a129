import { Link } from "wouter";
import { language, t } from "../../i18n";
import { formatClock, formatDuration, formatNumber } from "../../i18n/format";
import type { Names } from "../names";
import type { Insights, Interval, Slot } from "./api";
import { Chart } from "./Chart";
import { failedCount, runCount } from "./paint";

const HALF_A_DAY = 12 * 3_600_000;

interface Props {
  insights: Insights & { interval: Interval };
  names: Names;
  /** The address of the list of these runs, narrowed further. */
  listOf: (filters: Record<string, string>) => string;
}

export const totalOf = (series: Slot[], count: (slot: Slot) => number) =>
  series.reduce((sum, slot) => sum + count(slot), 0);

/** A day goes by its noon, which stays in it when the clocks change. */
function slotName({ at }: Slot, interval: Interval): string {
  if (interval === "hour") return formatClock(at);
  return new Date(Date.parse(at) + HALF_A_DAY).toLocaleDateString(language(), { month: "short", day: "numeric" });
}

export function Summary({ insights: { series, interval, outcomes, failures }, names, listOf }: Props) {
  const runs = totalOf(series, (slot) => slot.runs);
  const timed = totalOf(series, (slot) => slot.timed);
  const took = totalOf(series, (slot) => slot.timed * Number(slot.mean_ms));
  return (
    <>
      <div className="insights-figures">
        <Link href={listOf({})}>
          <b>{formatNumber(runs)}</b> {t("Runs")}
        </Link>
        <Link href={listOf({ status: "failed" })}>
          <b>{formatNumber(totalOf(series, (slot) => slot.failed))}</b> {t("Failed")}
        </Link>
        <Link href={listOf({ status: "succeeded" })}>
          <b>{timed ? formatDuration(took / timed) : "–"}</b> {t("Average time")}
        </Link>
      </div>
      <Chart
        title={interval === "hour" ? t("Runs by hour") : t("Runs by day")}
        format={(count) => t("up to {value}", { value: formatNumber(count) })}
        bars={series.map((slot) => ({
          label: slotName(slot, interval),
          words: `${runCount(slot.runs)} · ${failedCount(slot.failed)}`,
          parts: [
            { tone: "bad", value: slot.failed },
            { tone: "good", value: slot.succeeded },
            { tone: "flow", value: slot.runs - slot.failed - slot.succeeded },
          ],
        }))}
      />
      <Chart
        title={t("Average time to succeed")}
        format={(ms) => t("up to {value}", { value: formatDuration(ms) })}
        bars={series.map((slot) => ({
          label: slotName(slot, interval),
          words: slot.mean_ms === null ? t("none") : formatDuration(Number(slot.mean_ms)),
          parts: [{ tone: "accent", value: Number(slot.mean_ms) }],
        }))}
      />
      <Shares
        title={t("Outcomes")}
        tone="accent" // “Rejected” is an outcome too.
        whole={runs}
        shares={outcomes.map(({ outcome, runs }) => ({ name: outcome, runs, href: listOf({ outcome }) }))}
      />
      <Shares
        title={t("Where runs failed")}
        tone="bad"
        whole={runs}
        shares={failures.map(({ node, runs }) => ({
          name: names.node(node),
          runs,
          href: listOf({ failed_node: node }),
        }))}
      />
    </>
  );
}

interface SharesProps {
  title: string;
  tone: string;
  whole: number;
  shares: { name: string; runs: number; href: string }[];
}

function Shares({ title, tone, whole, shares }: SharesProps) {
  if (shares.length === 0) return null;
  const percent = new Intl.NumberFormat(language(), { style: "percent", maximumFractionDigits: 1 });
  return (
    <section className={`insights-shares ${tone}`} aria-label={title}>
      <h2>{title}</h2>
      {shares.map(({ name, runs, href }) => (
        <Link key={href} href={href} className="row" style={{ backgroundSize: `${(100 * runs) / whole}% 100%` }}>
          <span className="truncate">{name}</span>
          <b className="push">{formatNumber(runs)}</b>
          <small>{percent.format(runs / whole)}</small>
        </Link>
      ))}
    </section>
  );
}
