import { useMutation } from "@tanstack/react-query";
import { CircleCheck, RotateCcw } from "lucide-react";
import { Link } from "wouter";
import { api } from "../api/client";
import { t } from "../i18n";
import { formatAgo, formatDateTime, formatNumber } from "../i18n/format";
import {
  ActionsHeader,
  Button,
  Empty,
  ErrorState,
  LinkButton,
  Loading,
  Notice,
  Table,
  toast,
  toastError,
} from "../kit";
import { Section } from "../settings/Section";
import { useOverview, type Load, type OpenBreaker, type Overview } from "./api";
import { Figures, Meter } from "./Figures";
import { Keeping } from "./Keeping";

export default function OperationsTab() {
  const { data: overview, error, refetch } = useOverview();
  // Figures from before an outage would look like good news.
  return (
    <>
      {error ? (
        <ErrorState error={error} onRetry={refetch} />
      ) : overview ? (
        <>
          <Workers overview={overview} />
          <Queues loads={overview.workspaces} />
          <Breakers breakers={overview.breakers} onReset={refetch} />
        </>
      ) : (
        <Loading />
      )}
      {overview && <Keeping />}
    </>
  );
}

function Workers({ overview }: { overview: Overview }) {
  const { worker_count: count, workers, redis } = overview;
  const apiDocs = (
    <a className="button" href="/api/docs/">
      {t("API reference")}
    </a>
  );
  return (
    <Section title={t("Workers")} description={t("Workers carry out the runs of every workspace.")} action={apiDocs}>
      {count === 0 && (
        <Notice tone="bad" title={t("No worker is running")}>
          {t("Runs are kept in the queue until one is started.")}
        </Notice>
      )}
      {redis === false && (
        <Notice tone="warn" title={t("Redis does not answer")}>
          {t("Runs go on, but start a little later, and live views lag.")}
        </Notice>
      )}
      <Figures
        figures={[
          [t("Workers"), formatNumber(count)],
          [t("Database"), overview.database],
          ["Redis", redis === null ? t("Not used") : redis ? t("Answers") : t("No answer")],
          [t("Release"), overview.version],
        ]}
      />
      {workers.length > 0 && (
        <Table stacks label={t("Workers")}>
          <thead>
            <tr>
              <th>{t("Worker")}</th>
              <th>{t("Runs at once")}</th>
            </tr>
          </thead>
          <tbody>
            {workers.map(({ name, runs }, place) => (
              <tr key={place}>
                <th scope="row">{name}</th>
                <td>
                  <Meter used={runs} most={overview.worker_concurrency} />
                </td>
              </tr>
            ))}
          </tbody>
        </Table>
      )}
    </Section>
  );
}

function Queues({ loads }: { loads: Load[] }) {
  return (
    <Section
      title={t("Queues")}
      description={t("A run that waits for a person or a time takes no place on a worker.")}
      action={<LinkButton href="/settings/limits">{t("Change the limits")}</LinkButton>}
    >
      <Table stacks label={t("Queues")}>
        <thead>
          <tr>
            <th>{t("Workspace")}</th>
            <th>{t("Runs at once")}</th>
            <th>{t("Runs in the queue")}</th>
            <th>{t("The oldest came")}</th>
            <th className="operations-number">{t("Waiting")}</th>
          </tr>
        </thead>
        <tbody>
          {loads.map((load) => (
            <tr key={load.slug}>
              <th scope="row">{load.name}</th>
              <td>
                <Meter used={load.in_memory} most={load.concurrency} />
              </td>
              <td>
                <Meter used={load.queued} most={load.queue_limit} />
              </td>
              <td className="muted">{load.queued_since ? formatAgo(load.queued_since) : "–"}</td>
              <td className="operations-number">{formatNumber(load.waiting)}</td>
            </tr>
          ))}
        </tbody>
      </Table>
    </Section>
  );
}

function Breakers({ breakers, onReset }: { breakers: OpenBreaker[]; onReset: () => unknown }) {
  const reset = useMutation({
    mutationFn: ({ flow, node }: OpenBreaker) => api.post(`flows/${flow}/reset-breaker/`, { node }).then(onReset),
    onSuccess: (_, { node_name: name }) => toast(t("{name} will be tried in the next run", { name })),
    onError: toastError,
  });
  return (
    <Section
      title={t("Open breakers")}
      description={t("These nodes failed too often in a row, so for a while they fail at once, without calling.")}
    >
      {breakers.length ? (
        <Table stacks label={t("Open breakers")}>
          <thead>
            <tr>
              <th>{t("Node")}</th>
              <th>{t("Flow")}</th>
              <th className="operations-number">{t("Failures in a row")}</th>
              <th>{t("Tried again from")}</th>
              <ActionsHeader />
            </tr>
          </thead>
          <tbody>
            {breakers.map((breaker) => (
              <tr key={`${breaker.flow} ${breaker.node}`}>
                <th scope="row">{breaker.node_name}</th>
                <td>
                  <Link href={`/flows/${breaker.flow}`}>{breaker.flow_name}</Link>
                </td>
                <td className="operations-number">{formatNumber(breaker.failures)}</td>
                <td className="muted">{formatDateTime(breaker.next_try_at)}</td>
                <td>
                  <div className="settings-actions">
                    <Button size="small" icon={RotateCcw} busy={reset.isPending} onClick={() => reset.mutate(breaker)}>
                      {t("Reset")}
                    </Button>
                  </div>
                </td>
              </tr>
            ))}
          </tbody>
        </Table>
      ) : (
        <Empty icon={CircleCheck} title={t("No breaker is open")} />
      )}
    </Section>
  );
}
