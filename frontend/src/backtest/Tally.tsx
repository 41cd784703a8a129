import { CircleCheck, CircleHelp, Split } from "lucide-react";
import { plural, t } from "../i18n";
import { formatNumber } from "../i18n/format";
import { isUnderWay, type Backtest } from "./api";
import "./tally.css";

export const VERDICTS = {
  changed: { tone: "warn", icon: Split, name: t("Different") },
  unknown: { tone: "flow", icon: CircleHelp, name: t("Cannot be told") },
  same: { tone: "good", icon: CircleCheck, name: t("The same") },
} as const;
const ORDER = ["changed", "unknown", "same"] as const;

function headline(backtest: Backtest, checked: number): string {
  const { status, changed, unknown, total } = backtest;
  const counts = { checked: formatNumber(checked), changed: formatNumber(changed), total: formatNumber(total) };
  if (status === "queued") return t("Waiting for a worker…");
  if (status === "running") return t("Replayed {checked} of {total} runs…", counts);
  if (status === "failed") return t("Stopped after {checked} of {total} runs: no worker went on with it", counts);
  if (total === 0) return t("This flow has no finished runs yet");
  if (changed > 0)
    return total === 1
      ? t("The one run would go differently")
      : t("{changed} of {total} runs would go differently", counts);
  if (unknown > 0)
    return plural(
      unknown,
      "{count} run cannot be told from its recording",
      "{count} runs cannot be told from their recordings",
    );
  return plural(total, "The one run would go the same way", "All {count} runs would go the same way");
}

/** A backtest's outcome so far: a sentence, and a bar that fills as the runs are replayed. */
export function Tally({ backtest }: { backtest: Backtest }) {
  const checked = backtest.same + backtest.changed + backtest.unknown;
  return (
    <div className="tally">
      <b role="status">{headline(backtest, checked)}</b>
      {backtest.total > 0 && (
        <>
          <div
            className="tally-bar"
            role="progressbar"
            aria-label={t("Runs replayed")}
            aria-valuemax={backtest.total}
            aria-valuenow={checked}
            aria-busy={isUnderWay(backtest)}
          >
            {ORDER.filter((verdict) => backtest[verdict] > 0).map((verdict) => (
              <span
                key={verdict}
                className={VERDICTS[verdict].tone}
                style={{ width: `${(100 * backtest[verdict]) / backtest.total}%` }}
              />
            ))}
          </div>
          <ul>
            {ORDER.map((verdict) => {
              const { tone, icon: Icon, name } = VERDICTS[verdict];
              return (
                <li key={verdict} className={tone}>
                  <Icon size={14} /> {name} <b>{formatNumber(backtest[verdict])}</b>
                </li>
              );
            })}
          </ul>
        </>
      )}
    </div>
  );
}
