import { History, Pin, SendHorizontal, Signpost, TriangleAlert, UserPen, Workflow } from "lucide-react";
import { Link } from "wouter";
import { t } from "../../i18n";
import { Notice, type Tone } from "../../kit";
import { runLink } from "../api";
import type { Names } from "../names";
import { isUnderWay, type Film, type Step } from "../playback/film";
import { ValueView } from "../values/ValueView";
import { FailureNotice } from "./FailureNotice";
import { variableLabels } from "./labels";
import { WaitNotice, waitsForTimer } from "./WaitNotice";

/** Whatever sets this step apart from one that simply ran. */
export function StepNotices({ film, step, names }: { film: Film; step: Step; names: Names }) {
  return (
    <>
      {step.error && <FailureNotice {...failureHeading(step)} failure={step.error} film={film} names={names} />}
      {waitsForTimer(step) && <WaitNotice step={step} live={isUnderWay(film.steps[step.seq - 1]!)} />}
      {step.status === "cancelled" && (step.outrun || step.uncertain) && (
        <Notice tone="warn" icon={TriangleAlert} title={t("A request got no answer")}>
          {t("It had been sent when the step was stopped, so it may have been carried out.")}
        </Notice>
      )}
      {step.withheld && (
        <Notice tone="warn" icon={SendHorizontal} title={t("Not sent")}>
          {t("A test run changes nothing outside. The run went on with a stand-in for the reply.")}
        </Notice>
      )}
      {step.reused && <Notice icon={History}>{t("Kept from the earlier run; it was not done again.")}</Notice>}
      {step.pinned && (
        <Notice icon={Pin} title={t("Pinned")}>
          {t("The node was not carried out. The test went on with its pinned output.")}
        </Notice>
      )}
      {step.changed && (
        <Notice tone="warn" icon={UserPen} title={t("Changed by hand")}>
          <ValueView value={step.changed} labels={variableLabels(names)} />
        </Notice>
      )}
      {isDeadEnd(step, names) && (
        <Notice tone="warn" icon={Signpost} title={t("Dead end")}>
          {t("None of this step's edges was taken, so its branch ended here.")}
        </Notice>
      )}
      {step.child && (
        <Notice icon={Workflow}>
          <Link href={runLink(step.child)}>{t("Open the run that this step started")}</Link>
        </Notice>
      )}
    </>
  );
}

function failureHeading({ status, attempts = 1, edges }: Step): { tone: Tone; title: string } {
  if (status === "succeeded") return { tone: "bad", title: t("The step was done, but a condition after it failed") };
  if (status !== "failed") return { tone: "warn", title: t("Attempt {number} failed", { number: attempts }) };
  if (edges?.some(({ taken }) => taken)) return { tone: "warn", title: t("It failed, and the run took its fallback") };
  return { tone: "bad", title: t("This step failed") };
}

function isDeadEnd({ status, edges = [] }: Step, names: Names): boolean {
  const onward = edges.filter(({ id }) => names.edge(id)?.port !== "error");
  return status === "succeeded" && onward.length > 0 && !onward.some(({ taken }) => taken);
}
