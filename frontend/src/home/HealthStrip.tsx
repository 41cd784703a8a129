import { Link } from "wouter";
import { plural, t } from "../i18n";
import { formatAgo } from "../i18n/format";
import { classes, statusTone } from "../kit";
import type { Health } from "./queries";

const BARS = 20;

/** A bar a run, the newest on the right. A failed run's bar is taller, so colour is not the only sign. */
export function HealthStrip({ flowId, health }: { flowId: number; health: Health | undefined }) {
  if (!health?.recent.length) return <small>{t("No runs yet")}</small>;
  const recent = health.recent.slice(0, BARS);
  const failed = recent.filter((status) => status === "failed").length;
  const outcome = failed
    ? t("{failed} of {count} failed", { failed, count: recent.length })
    : plural(recent.length, "{count} run, no failure", "{count} runs, none failed");
  return (
    <Link
      href={`/runs?flow=${flowId}`}
      className="home-health"
      title={health.last_run_at ? t("Last run: {when}", { when: formatAgo(health.last_run_at) }) : undefined}
    >
      <span aria-hidden>
        {Array.from({ length: BARS }, (_, place) => recent[BARS - 1 - place]).map((status, place) => (
          <i key={place} className={status && statusTone(status)} data-run={status} />
        ))}
      </span>
      <small className={classes(failed > 0 && "home-failing")}>{outcome}</small>
    </Link>
  );
}
