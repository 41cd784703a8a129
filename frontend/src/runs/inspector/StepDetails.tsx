import { useMemo } from "react";
import { RulesTried } from "../../decisions/RulesTried";
import { plural, t } from "../../i18n";
import { formatClock, formatDuration } from "../../i18n/format";
import { NodeIcon, StatusBadge } from "../../kit";
import { StepActions } from "../debug/StepActions";
import type { Names } from "../names";
import { Aside, isFields } from "../playback/entries";
import { lastFrame, passesRound, type Film, type Step } from "../playback/film";
import type { Playback } from "../playback/usePlayback";
import { branchesOf, changes, variablesSet } from "../reasoning/branch";
import { whatCutOff, whatStopped } from "../reasoning/causes";
import { inputFilter, originsOf } from "../reasoning/origins";
import { ValueSection } from "../values/ValueSection";
import { Causes } from "./Causes";
import { LiveText } from "./Conversation";
import { Events } from "./Events";
import { gotBy } from "./got";
import { gaveLabels, gotLabels } from "./labels";
import { LoopPasses, PassPicker } from "./Passes";
import { asksPeople, Deeds, deedsOf } from "./people";
import { StepNotices } from "./StepNotices";
import { Changes, useLead, Variables } from "./Variables";
import { VisitPicker } from "./VisitPicker";
import { Why } from "./Why";

interface Props {
  playback: Playback;
  step: Step;
  names: Names;
  markedEdge?: string;
}

export function StepDetails({ playback, step, names, markedEdge }: Props) {
  const { film } = playback;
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
      {playback.run && <StepActions run={playback.run} step={step} names={names} />}
      {passesRound(film, step).map((pass) => (
        <PassPicker key={pass.loop} playback={playback} pass={pass} step={step} names={names} />
      ))}
      <VisitPicker playback={playback} step={step} />
      <StepNotices film={film} step={step} names={names} />
      {step.status === "running" && playback.texts[step.seq] && <LiveText text={playback.texts[step.seq]!} />}
      {step.loop && <LoopPasses key={step.seq} playback={playback} step={step} names={names} />}
      {step.status === "skipped" ? (
        <Causes
          title={t("Why it did not run")}
          causes={whatCutOff(film, lastFrame(step), step.scope, step.node, names)}
          film={film}
          names={names}
        />
      ) : (
        <Work film={film} step={step} names={names} markedEdge={markedEdge} />
      )}
    </>
  );
}

function Work({ film, step, names, markedEdge }: Omit<Props, "playback"> & { film: Film }) {
  const lead = useLead(names);
  const isVariable = useMemo(() => inputFilter(names), [names]);
  const { before, after } = useMemo(() => branchesOf(film, step, isVariable), [film, step, isVariable]);
  const changed = changes(before, after);
  const set = variablesSet(step);
  const halt = step.status === "cancelled" && whatStopped(film, step);
  // A failure is told above, and the output of `set` under "What changed".
  const output = step.status === "succeeded" && step.sets !== true ? (step.output ?? null) : null;
  const events = step.events.filter((event) => event instanceof Aside || !asksPeople(step, names));
  return (
    <>
      <Deeds title={t("Who did what")} deeds={deedsOf(step, names)} />
      {halt && <Causes title={t("Why it was stopped")} causes={[halt]} film={film} names={names} />}
      {step.input !== undefined && (
        <ValueSection
          title={step.withheld ? t("Would have sent") : t("Got")}
          value={gotBy(step, names)}
          labels={gotLabels(step, names)}
          leads={(key) => lead(originsOf(film, step, before, key, names).filter(({ seq }) => seq !== step.seq))}
        />
      )}
      {output !== null && !step.withheld && (
        <ValueSection title={t("Gave")} value={output} labels={gaveLabels(step.node, names)} />
      )}
      {names.type(step.node)?.type === "decision_table" && <RulesTried step={step} document={names.document} />}
      {changed.length > 0 && <Changes changes={changed} names={names} />}
      {!isFields(set) && <ValueSection title={t("What changed")} value={set} />}
      <Why film={film} step={step} names={names} marked={markedEdge} />
      {events.length > 0 && <Events events={events} />}
      {step.seq > 1 && <Variables branch={after} step={step} names={names} />}
    </>
  );
}

function facts({ seq, status, startedAt, finishedAt, attempts = 1 }: Step): string {
  const took = finishedAt !== undefined && status !== "skipped" && formatDuration(finishedAt - startedAt);
  const tries = attempts > 1 && plural(attempts, "{count} attempt", "{count} attempts");
  return [t("Step {seq}", { seq }), formatClock(startedAt, "medium"), took, tries].filter(Boolean).join(" · ");
}
