import { t, tPhrase, type Said } from "../../i18n";
import { formatClock } from "../../i18n/format";
import { Aside, type StepEvent } from "../playback/entries";
import { Section } from "../values/ValueSection";
import { Fold, ValueView } from "../values/ValueView";

function eventTitle(event: StepEvent): string {
  switch (event.kind) {
    case "attempt_failed":
      return t("Attempt {number} failed: {reason}", {
        number: Number(event.attempt),
        reason: tPhrase(event as StepEvent & Said),
      });
    case "recovered":
      return t("Started again after its worker stopped");
    case "reply":
      return t("The service's reply");
    default:
      return event.kind;
  }
}

export function Events({ events }: { events: (StepEvent | Aside)[] }) {
  return (
    <Section title={t("Events")}>
      <ul className="value-box run-history">
        {events.map((event, index) => (
          <li key={index}>
            <Event event={event} />
          </li>
        ))}
      </ul>
    </Section>
  );
}

function Event({ event }: { event: StepEvent | Aside }) {
  if (event instanceof Aside)
    return (
      <Fold summary={t("Events too large to list")}>
        <ValueView value={event} />
      </Fold>
    );
  const { kind, at, ...details } = event;
  const told = kind === "attempt_failed" || Object.keys(details).length === 0;
  return (
    <>
      {at && <small>{formatClock(at, "medium")}</small>}
      {told ? (
        <span>{eventTitle(event)}</span>
      ) : (
        <Fold summary={eventTitle(event)}>
          <ValueView value={details} />
        </Fold>
      )}
    </>
  );
}
