import { ArrowRight } from "lucide-react";
import { plural, t } from "../../i18n";
import { formatClock, formatDuration } from "../../i18n/format";
import { NodeIcon, StatusBadge } from "../../kit";
import type { Names } from "../names";
import { variablesBefore, variablesSet } from "../playback/ancestry";
import { isUnderWay, passesRound, type Film, type Step } from "../playback/film";
import { isFields, type Logged } from "../playback/entries";
import type { Playback } from "../playback/usePlayback";
import { ValueSection } from "../values/ValueSection";
import { Cell, inWords } from "../values/ValueView";
import { Events } from "./Events";
import { gaveLabels, gotLabels, variableLabels } from "./labels";
import { LoopPasses, PassPicker } from "./Passes";
import { StepNotices } from "./StepNotices";
import { Why } from "./Why";

interface Props {
  playback: Playback;
  step: Step;
  names: Names;
  markedEdge?: string;
}

export function StepDetails({ playback, step, names, markedEdge }: Props) {
  const { film } = playback;
  // A failure is told above, and the output of `set` under "What changed".
  const output = step.status === "succeeded" && step.sets !== true ? (step.output ?? null) : null;
  return (
    <>
      <div className="step-heading">
        <NodeIcon large nodeType={names.type(step.node)} />
        <div>
          <h2>{names.node(step.node)}</h2>
          <small>{facts(step)}</small>
        </div>
        <StatusBadge status={step.status} />
      </div>
      {passesRound(film, step).map((pass) => (
        <PassPicker key={pass.loop} playback={playback} pass={pass} step={step} names={names} />
      ))}
      <StepNotices step={step} names={names} live={isUnderWay(film.steps[step.seq - 1]!)} />
      {step.loop && <LoopPasses key={step.seq} playback={playback} step={step} names={names} />}
      {step.input !== undefined && (
        <ValueSection
          title={step.withheld ? t("Would have sent") : t("Got")}
          value={names.type(step.node)?.outside ? withoutBlanks(step.input) : step.input}
          labels={gotLabels(step.node, names)}
        />
      )}
      {output !== null && !step.withheld && (
        <ValueSection title={t("Gave")} value={output} labels={gaveLabels(step.node, names)} />
      )}
      {step.sets !== undefined && <Changes film={film} step={step} names={names} />}
      <Why film={film} step={step} names={names} marked={markedEdge} />
      {step.events.length > 0 && <Events events={step.events} />}
    </>
  );
}

/** A request's settings that were left empty say nothing. */
function withoutBlanks(request: Logged): Logged {
  if (!isFields(request)) return request;
  return Object.fromEntries(
    Object.entries(request).filter(([, value]) => !isFields(value) || Object.keys(value).length > 0),
  );
}

function facts({ seq, status, startedAt, finishedAt, attempts = 1 }: Step): string {
  const took = finishedAt !== undefined && status !== "skipped" && formatDuration(finishedAt - startedAt);
  const tries = attempts > 1 && plural(attempts, "{count} attempt", "{count} attempts");
  return [t("Step {seq}", { seq }), formatClock(startedAt, "medium"), took, tries].filter(Boolean).join(" · ");
}

function Changes({ film, step, names }: { film: Film; step: Step; names: Names }) {
  const changed = variablesSet(step);
  if (!isFields(changed)) return <ValueSection title={t("What changed")} value={changed} />;
  const before = variablesBefore(film, step);
  const labels = variableLabels(names);
  return (
    <ValueSection title={t("What changed")} value={changed}>
      <dl className="value-box value-rows">
        {Object.entries(changed).map(([name, value]) => (
          <div key={name}>
            <dt title={name}>{labels(name)}</dt>
            <dd>
              {before.has(name) && (
                <span className="change-before">
                  <span className="truncate">{inWords(before.get(name))}</span>
                  <ArrowRight role="img" aria-label={t("became")} />
                </span>
              )}
              <Cell value={value} />
            </dd>
          </div>
        ))}
      </dl>
    </ValueSection>
  );
}
