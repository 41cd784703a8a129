/** What people did in a run, read from the events of the steps that asked them. */
import { keyLabel } from "../../fields/values/labels";
import { t, tPhrase, type Said } from "../../i18n";
import { formatDateTime } from "../../i18n/format";
import type { Names } from "../names";
import { Aside, isFields, type Logged, type StepEvent } from "../playback/entries";
import type { Film, Step } from "../playback/film";
import { Section } from "../values/ValueSection";
import { inWords } from "../values/words";
import { portName } from "./verdicts";

const MOST_LISTED = 50;

export interface Deed {
  words: string;
  /** Unknown for an answer that was given in an earlier run. */
  at?: number;
  settles: boolean;
}

export const asksPeople = ({ asks, reused, node }: Step, names: Names) =>
  asks === "approval" || Boolean(reused && names.type(node)?.family === "people");

export function deedsOf(step: Step, names: Names): Deed[] {
  if (!asksPeople(step, names)) return [];
  if (step.reused) return keptAnswers(step, names);
  return step.events.flatMap((event) =>
    event instanceof Aside
      ? []
      : { words: eventInWords(event), at: event.at, settles: event.kind === "decided" || event.kind === "expired" },
  );
}

const quoted = (comment: Logged | undefined) => (comment ? `“${inWords(comment)}”` : []);

/** A retry keeps the output of a step, but not its events. */
function keptAnswers({ node, output }: Step, names: Names): Deed[] {
  const answers = isFields(output) && Array.isArray(output.answers) ? output.answers : [];
  return answers.filter(isFields).map(({ name, decision, comment }) => {
    const answer = t("{label}: {value}", { label: inWords(name), value: portName(String(decision), node, names) });
    return { words: [answer, quoted(comment)].flat().join(" · "), settles: true };
  });
}

function eventInWords(event: StepEvent): string {
  const changes = Object.entries(isFields(event.changes) ? event.changes : {}).flatMap(([name, change]) =>
    isFields(change) && change.from !== null
      ? t("{label}: {value}", { label: keyLabel(name), value: `${inWords(change.from)} → ${inWords(change.to)}` })
      : [],
  );
  return [tPhrase(event as StepEvent & Said), changes, quoted(event.comment)].flat().join(" · ");
}

export function Deeds({ title, deeds }: { title: string; deeds: (Deed & { place?: string })[] }) {
  if (deeds.length === 0) return null;
  return (
    <Section title={title}>
      <ul className="value-box run-deeds">
        {deeds.slice(-MOST_LISTED).map(({ words, at, place }, index) => (
          <li key={index}>
            <small>{[place, at ? formatDateTime(at) : t("In an earlier run")].filter(Boolean).join(" · ")}</small>
            {words}
          </li>
        ))}
        {deeds.length > MOST_LISTED && (
          <li className="muted">{t("These are the latest {count}.", { count: MOST_LISTED })}</li>
        )}
      </ul>
    </Section>
  );
}

export function Decisions({ film, names }: { film: Film; names: Names }) {
  const deeds = film.steps.flatMap((step) =>
    deedsOf(step, names).map((deed) => ({ ...deed, place: names.node(step.node) })),
  );
  const decisions = deeds.filter(({ settles }) => settles).sort((a, b) => (a.at ?? 0) - (b.at ?? 0));
  return <Deeds title={t("Who decided what")} deeds={decisions} />;
}
