import { Clock } from "lucide-react";
import { useEffect, useState, type ReactNode } from "react";
import { t } from "../../i18n";
import { formatDateTime, formatDuration } from "../../i18n/format";
import { Notice } from "../../kit";
import type { Step } from "../playback/film";

export type TimedStep = Step & { until: number };

export function waitsForTimer(step: Step): step is TimedStep {
  return step.status === "waiting" && Boolean(step.until);
}

/** `live` is false in the replay of a wait that is over by now. */
export function WaitNotice({ step, live, children }: { step: TimedStep; live: boolean; children?: ReactNode }) {
  const time = formatDateTime(step.until, "medium");
  return (
    <Notice
      tone="warn"
      icon={Clock}
      title={step.error ? t("Next attempt: {time}", { time }) : t("Waiting until: {time}", { time })}
    >
      {children}
      {live && <Countdown until={step.until} />}
    </Notice>
  );
}

function Countdown({ until }: { until: number }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.ceil((until - now) / 1000);
  return (
    <span>{seconds > 0 ? t("{duration} to go", { duration: formatDuration(seconds * 1000) }) : t("Due now")}</span>
  );
}
