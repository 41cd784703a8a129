/** What people did in a run, read from the events of the steps that asked them. */
import { keyLabel } from "../../fields/values/labels";
import { t, tPhrase, type Said } from "../../i18n";
import { formatDateTime } from "../../i18n/format";
import type { Names } from "../names";
import { Aside, isFields, type StepEvent } from "../playback/entries";
import type { Film, Step } from "../playback/film";
import { Section } from "../values/ValueSection";
import { inWords } from "../values/ValueView";

const MOST_LISTED = 50;

export const deedsOf = ({ asks, events }: Step): StepEvent[] =>
  asks === "approval" ? events.filter((event): event is StepEvent => !(event instanceof Aside)) : [];

export function deedInWords(event: StepEvent): string {
  const changes = Object.entries(isFields(event.changes) ? event.changes : {}).flatMap(([name, change]) =>
    isFields(change) && change.from !== null
      ? `${keyLabel(name)}: ${inWords(change.from)} → ${inWords(change.to)}`
      : [],
  );
  const comment = event.comment ? `“${inWords(event.comment)}”` : [];
  return [tPhrase(event as StepEvent & Said), changes, comment].flat().join(" · ");
}

export function Deeds({ title, deeds }: { title: string; deeds: { event: StepEvent; at?: string }[] }) {
  if (deeds.length === 0) return null;
  return (
    <Section title={title}>
      <ul className="value-box run-deeds">
        {deeds.slice(-MOST_LISTED).map(({ event, at }, index) => (
          <li key={index}>
            <small>{[at, formatDateTime(event.at!)].filter(Boolean).join(" · ")}</small>
            {deedInWords(event)}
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
  const deeds = film.steps.flatMap((step) => deedsOf(step).map((event) => ({ event, at: names.node(step.node) })));
  const decisions = deeds.filter(({ event }) => event.kind === "decided" || event.kind === "expired");
  return <Deeds title={t("Who decided what")} deeds={decisions.sort((a, b) => a.event.at! - b.event.at!)} />;
}
