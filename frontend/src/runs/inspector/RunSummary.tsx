import { Route } from "lucide-react";
import { Link } from "wouter";
import { t } from "../../i18n";
import { formatClock, formatDateTime } from "../../i18n/format";
import { Notice, StatusBadge } from "../../kit";
import { runLink, type Run } from "../api";
import type { Names } from "../names";
import type { Film } from "../playback/film";
import type { Playback } from "../playback/usePlayback";
import { Section, ValueSection } from "../values/ValueSection";
import { runDuration, runName, startedBy } from "../wording";
import { ChildRuns } from "./ChildRuns";
import { noteInWords } from "./history";
import { variableLabels } from "./labels";
import { PassList } from "./Passes";
import { Decisions } from "./people";
import { RunNotices } from "./RunNotices";

const MOST_NOTES = 20;

/** Listed however much came after it. */
const isChange = (note: Film["notes"][number]) => note.kind === "signal" && note.signal === "change";

export function RunSummary({ playback, run, names }: { playback: Playback; run: Run; names: Names }) {
  const { film } = playback;
  const failedPasses = [...film.passes.values()].filter((pass) => pass.status === "failed");
  return (
    <>
      <div className="step-heading">
        <div>
          <h2>{runName(run)}</h2>
          <small>
            {[formatDateTime(run.created_at), runDuration(run), startedBy(run)].filter(Boolean).join(" · ")}
          </small>
        </div>
        <StatusBadge status={run.status} />
      </div>
      <RunNotices playback={playback} run={run} names={names} />
      <Relatives run={run} />
      <Decisions film={film} names={names} />
      {run.failed_items > 0 && failedPasses.length > 0 && (
        <Section title={t("Failed items")}>
          <PassList playback={playback} passes={failedPasses} names={names} />
        </Section>
      )}
      {run.status === "succeeded" && run.output !== null && <ValueSection title={t("Result")} value={run.output} />}
      <ValueSection title={t("Input")} value={run.input} labels={variableLabels(names)} />
      {film.steps.some((step) => step.child) && <ChildRuns parent={run.id} />}
      {film.notes.length > 0 && (
        <Section title={t("Along the way")}>
          <ul className="value-box run-history">
            {film.notes
              .filter((note, at) => isChange(note) || at >= film.notes.length - MOST_NOTES)
              .map((note) => (
                <li key={note.n}>
                  <small>{formatClock(note.at, "medium")}</small>
                  <span>{noteInWords(note, film, names)}</span>
                </li>
              ))}
          </ul>
        </Section>
      )}
    </>
  );
}

function Relatives({ run: { parent, retry_of, retried_as } }: { run: Run }) {
  if (!parent && !retry_of && !retried_as) return null;
  return (
    <Notice icon={Route}>
      {parent && (
        <p>
          <Link href={runLink(parent.run, parent.seq)}>{t("Open the run that started this one")}</Link>
        </p>
      )}
      {retry_of && (
        <p>
          <Link href={runLink(retry_of)}>{t("Open the run that this one retries")}</Link>
        </p>
      )}
      {retried_as && (
        <p>
          <Link href={runLink(retried_as)}>{t("This run was retried. Open the retry")}</Link>
        </p>
      )}
    </Notice>
  );
}
