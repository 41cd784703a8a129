import { Link, useLocation } from "wouter";
import { can } from "../../api/client";
import { useNodeTypes } from "../../api/flow";
import { t } from "../../i18n";
import { formatDateTime } from "../../i18n/format";
import type { TaskRow } from "../../inbox/api";
import { LateChip, waitingFor } from "../../inbox/standing";
import { Checkbox, Chip, StatusBadge, Table } from "../../kit";
import { canBeRetried, runLink, type RunRow } from "../api";
import { endName, failedAt, runDuration, runName, runRemark, startedBy, versionName } from "../wording";
import { useOpenTasks } from "./useOpenTasks";

interface Props {
  runs: RunRow[];
  showFlow: boolean;
  ticked: RunRow[];
  onTick: (ticked: RunRow[]) => void;
}

export function RunTable({ runs, showFlow, ticked, onTick }: Props) {
  const [, navigate] = useLocation();
  const taskOf = useOpenTasks(runs);
  const retryable = runs.filter(canBeRetried);
  const isTicked = (run: RunRow) => ticked.some(({ id }) => id === run.id);
  const tick = (changed: RunRow[]) => (on: boolean) =>
    onTick([...ticked.filter(({ id }) => !changed.some((run) => run.id === id)), ...(on ? changed : [])]);
  return (
    <Table label={t("Runs")}>
      <thead>
        <tr>
          {can("run") && (
            <th className="runs-tick">
              <Checkbox
                aria-label={t("Select all that can be retried")}
                disabled={retryable.length === 0}
                checked={retryable.length > 0 && retryable.every(isTicked)}
                onChange={tick(retryable)}
              />
            </th>
          )}
          <th>{t("Run")}</th>
          <th>{t("Status")}</th>
          <th className="runs-wide">{t("Started")}</th>
          <th className="runs-wide">{t("Took")}</th>
        </tr>
      </thead>
      <tbody>
        {runs.map((run) => (
          <tr
            key={run.id}
            onClick={({ target }) => (target as Element).closest("a, .runs-tick") || navigate(runLink(run.id))}
          >
            {can("run") && (
              <td className="runs-tick">
                {canBeRetried(run) && (
                  <Checkbox
                    aria-label={t("Select {name}", { name: runName(run) })}
                    checked={isTicked(run)}
                    onChange={tick([run])}
                  />
                )}
              </td>
            )}
            <RunCells run={run} task={taskOf(run)} showFlow={showFlow} />
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

function RunCells({ run, task, showFlow }: { run: RunRow; task?: TaskRow; showFlow: boolean }) {
  const remark = task ? waitingFor(task) : runRemark(run);
  const { data: types } = useNodeTypes();
  const place = endName(run) || failedAt(run, types);
  return (
    <>
      <td className="runs-name">
        <div className="row">
          {showFlow && <b className="truncate">{run.flow_name}</b>}
          <Link href={runLink(run.id)}>{runName(run)}</Link>
          {run.test && <Chip>{t("Test")}</Chip>}
        </div>
        <small className="truncate">{[versionName(run), run.title].filter(Boolean).join(" · ")}</small>
      </td>
      <td className="runs-status">
        <div className="row">
          <StatusBadge status={run.status} />
          {task && <LateChip stage={task} />}
          {place && (
            <b className="truncate" title={place}>
              {place}
            </b>
          )}
          {run.retried_as && <Link href={runLink(run.retried_as)}>{t("Retried")}</Link>}
        </div>
        <small title={remark}>{remark}</small>
      </td>
      <td className="runs-wide">
        {formatDateTime(run.created_at)}
        <small>{startedBy(run)}</small>
      </td>
      <td className="runs-wide">{runDuration(run)}</td>
    </>
  );
}
