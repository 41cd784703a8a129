import { ArrowLeft, Printer } from "lucide-react";
import { useState } from "react";
import { useParams } from "wouter";
import { useMe } from "../../api/client";
import type { FlowDocument } from "../../api/flow";
import { failureSentence } from "../../fields/sentence";
import { t } from "../../i18n";
import { formatNumber } from "../../i18n/format";
import { Button, ErrorState, LinkButton, Loading, Notice, statusName, useTitle } from "../../kit";
import { isOver, runLink, useRunDocument, type Run } from "../api";
import { noteInWords } from "../inspector/history";
import { variableLabels } from "../inspector/labels";
import { useNames, type Names } from "../names";
import type { Film } from "../playback/film";
import { usePlayback } from "../playback/usePlayback";
import { failedItems, runDuration, runName, startedBy, versionName } from "../wording";
import { exactTime } from "./exactTime";
import { Fact, PrintedStep } from "./PrintedStep";
import { PrintedValue } from "./PrintedValue";
import "./record.css";

const MOST_STEPS = 2000;

/** A run on one page that prints: for someone who was not there and has no account. */
export default function RecordPage() {
  const runId = Number(useParams().id);
  const { run, film, loaded, error: logError, reload } = usePlayback(runId, "latest");
  const { data: document, error: documentError, refetch } = useRunDocument(runId);
  const error = logError ?? documentError;
  const ready = run && loaded && document;
  return (
    <main className="record">
      <div className="row record-tools">
        <LinkButton href={runLink(runId)} icon={ArrowLeft} variant="quiet">
          {t("Back to the run")}
        </LinkButton>
        <Button className="push" variant="primary" icon={Printer} disabled={!ready} onClick={() => print()}>
          {t("Print")}
        </Button>
      </div>
      {error ? (
        <ErrorState error={error} onRetry={() => [reload(), refetch()]} />
      ) : ready ? (
        <Sheet run={run} film={film} document={document} />
      ) : (
        <Loading />
      )}
    </main>
  );
}

function Sheet({ run, film, document }: { run: Run; film: Film; document: FlowDocument }) {
  const names = useNames(document);
  const { name, workspace } = useMe();
  const [openedAt] = useState(Date.now);
  const title = `${run.flow_name} · ${runName(run)}`;
  useTitle(title);
  return (
    <>
      <header>
        <h1>{title}</h1>
        <p className="muted">
          {t("A record from the workspace {workspace}, made by {name} on {time}.", {
            workspace: workspace.name,
            name,
            time: exactTime(openedAt),
          })}
        </p>
      </header>
      {!isOver(run) && <Notice tone="warn">{t("This run has not ended. The record shows it as it stands.")}</Notice>}
      {run.test && <Notice tone="warn">{t("This was a test run.")}</Notice>}
      <Facts run={run} film={film} names={names} />
      <section aria-label={t("Steps")}>
        <h2>{t("Steps")}</h2>
        {film.steps.length > MOST_STEPS && (
          <Notice tone="warn">
            {t("Only the first {shown} of {count} steps are printed.", {
              shown: formatNumber(MOST_STEPS),
              count: formatNumber(film.steps.length),
            })}
          </Notice>
        )}
        <ol>
          {film.steps.slice(0, MOST_STEPS).map((step) => (
            <PrintedStep key={step.seq} step={step} film={film} names={names} />
          ))}
        </ol>
      </section>
    </>
  );
}

function Facts({ run, film, names }: { run: Run; film: Film; names: Names }) {
  return (
    <dl className="record-facts">
      <Fact name={t("Status")}>
        <b>{statusName(run.status)}</b>
        {run.failed_items > 0 && ` · ${failedItems(run.failed_items)}`}
      </Fact>
      <Fact name={t("Outcome")}>{run.outcome && <b>{run.outcome}</b>}</Fact>
      <Fact name={t("Failed at")}>{run.error?.node && names.node(run.error.node)}</Fact>
      <Fact name={t("Error")}>{run.error && failureSentence(run.error, names.document)}</Fact>
      <Fact name={t("Version")}>{versionName(run)}</Fact>
      <Fact name={t("Started by")}>{startedBy(run)}</Fact>
      <Fact name={t("Created")}>{exactTime(run.created_at)}</Fact>
      <Fact name={t("Ended")}>{run.finished_at && exactTime(run.finished_at)}</Fact>
      <Fact name={t("Took")}>{runDuration(run)}</Fact>
      <Fact name={t("Run id")}>{run.id}</Fact>
      <Fact name={t("Started by the run with id")}>{run.parent?.run}</Fact>
      <Fact name={t("Retry of the run with id")}>{run.retry_of}</Fact>
      <Fact name={t("Retried as the run with id")}>{run.retried_as}</Fact>
      <Fact name={t("Input")}>
        <PrintedValue value={run.input} labels={variableLabels(names)} />
      </Fact>
      <Fact name={t("Result")}>{run.output !== null && <PrintedValue value={run.output} />}</Fact>
      <Fact name={t("Along the way")}>
        {film.notes.length > 0 &&
          film.notes.map((note) => (
            <p key={note.n}>
              {exactTime(note.at)} · {noteInWords(note, film, names)}
            </p>
          ))}
      </Fact>
    </dl>
  );
}
