import type { ReactNode } from "react";
import { failureSentence } from "../../fields/sentence";
import { plural, t } from "../../i18n";
import { formatDuration } from "../../i18n/format";
import { statusName } from "../../kit";
import { gotBy } from "../inspector/got";
import { gaveLabels, gotLabels, variableLabels } from "../inspector/labels";
import { deedsOf } from "../inspector/people";
import { edgeTitle, reasons } from "../inspector/verdicts";
import type { Names } from "../names";
import { isFields, type Logged } from "../playback/entries";
import { passesRound, type Film, type Step } from "../playback/film";
import { exactTime } from "./exactTime";
import { PrintedValue } from "./PrintedValue";

export function Fact({ name, children }: { name: string; children: ReactNode }) {
  if (!children) return null;
  return (
    <div>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}

const saysSomething = (value: Logged | undefined) =>
  value !== undefined && value !== null && !(isFields(value) && Object.keys(value).length === 0);

export function PrintedStep({ step, film, names }: { step: Step; film: Film; names: Names }) {
  const ran = step.status !== "skipped";
  const deeds = deedsOf(step, names);
  const remarks = [
    ...passesRound(film, step).map(({ index }) => t("Pass {number}", { number: index + 1 })),
    statusName(step.status),
    ran && step.finishedAt && formatDuration(step.finishedAt - step.startedAt),
    (step.attempts ?? 1) > 1 && plural(step.attempts!, "{count} attempt", "{count} attempts"),
    step.reused && t("Reused from the earlier run"),
    step.pinned && t("Pinned"),
    step.child && t("Started the run with id {id}", { id: step.child }),
  ];
  return (
    <li className="record-step" data-status={step.status}>
      <div className="row">
        <h3>{`${step.seq}. ${names.node(step.node)}`}</h3>
        <span className="muted">{remarks.filter(Boolean).join(" · ")}</span>
        <small className="push">{ran && exactTime(step.startedAt)}</small>
      </div>
      <dl className="record-facts">
        <Fact name={t("Changed by hand")}>
          {step.changed && <PrintedValue value={step.changed} labels={variableLabels(names)} />}
        </Fact>
        <Fact name={step.withheld ? t("Would have sent") : t("Got")}>
          {saysSomething(step.input) && <PrintedValue value={gotBy(step, names)} labels={gotLabels(step, names)} />}
        </Fact>
        <Fact name={t("Who did what")}>
          {deeds.length > 0 &&
            deeds.map(({ at, words }, index) => (
              <p key={index}>{`${at ? exactTime(at) : t("In an earlier run")} · ${words}`}</p>
            ))}
        </Fact>
        <Fact name={t("Gave")}>
          {step.status !== "failed" && saysSomething(step.output) && (
            <PrintedValue value={step.output} labels={gaveLabels(step.node, names)} />
          )}
        </Fact>
        <Fact name={t("Error")}>{step.error && failureSentence(step.error, names.document)}</Fact>
        <Fact name={t("Why this way?")}>
          {step.edges?.some(({ why }) => why) && <Decisions step={step} names={names} />}
        </Fact>
      </dl>
    </li>
  );
}

function Decisions({ step, names }: { step: Step; names: Names }) {
  return step.edges?.map((verdict) => {
    const edge = names.edge(verdict.id);
    return (
      <p key={verdict.id} className={verdict.taken ? undefined : "muted"}>
        <b>{verdict.taken ? t("Taken") : t("Not taken")}</b>{" "}
        {[edge && edgeTitle(edge, verdict, names), ...reasons(verdict, step, names)].join(" · ")}
      </p>
    );
  });
}
