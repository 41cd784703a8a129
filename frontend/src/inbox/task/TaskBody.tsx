import { FlaskConical, Forward } from "lucide-react";
import type { Value } from "../../api/json";
import { currentUser } from "../../api/me";
import { keyLabel } from "../../fields/values/labels";
import { isFile } from "../../files/file";
import { FilePreview } from "../../files/FilePreview";
import { t, tPhrase } from "../../i18n";
import { Notice } from "../../kit";
import { Cell } from "../../runs/values/ValueView";
import type { Task } from "../api";
import { Stages } from "../Stages";
import { AnswerForm } from "./AnswerForm";
import "./task.css";

/** What a task shows and, to someone it waits for, asks. */
export function TaskBody({ task, onAnswered }: { task: Task; onAnswered?: () => void }) {
  const filledIn = task.fields.map(({ name, label }) => [label || keyLabel(name), task.values[name] ?? null] as const);
  const shown = [...Object.entries(task.show), ...(task.waits_for_you ? [] : filledIn)];
  return (
    <div className="task">
      {task.rehearsal && <Notice icon={FlaskConical}>{tPhrase(task.rehearsal)}</Notice>}
      {task.handed_by && (
        <Notice icon={Forward} title={t("Passed to you by {name}", { name: task.handed_by })}>
          {task.handed_note}
        </Notice>
      )}
      {task.details && <p className="task-details">{task.details}</p>}
      {shown.length > 0 && (
        <dl className="task-values">
          {shown.map(([label, value], at) => (
            <Shown key={at} label={label} value={value} />
          ))}
        </dl>
      )}
      {task.earlier.length > 0 && (
        <section className="task-earlier" aria-label={t("Decided earlier")}>
          <b>{t("Decided earlier")}</b>
          <Stages stages={task.earlier} />
        </section>
      )}
      {task.waits_for_you ? <AnswerForm task={task} onAnswered={onAnswered} /> : <Closed task={task} />}
    </div>
  );
}

/** It stands where the form stood, which may have gone from under the reader's hands. */
function Closed({ task: { status, people } }: { task: Task }) {
  const own = people.find(({ username }) => username === currentUser().username);
  if (status === "open" || !own || own.decided_at) return null;
  const why = {
    expired: t("The time to answer has run out."),
    withdrawn: t("This was withdrawn, so your answer is no longer needed."),
    decided: t("Someone else has settled this, so your answer is no longer needed."),
  };
  return (
    <div role="status">
      <Notice tone="warn">{why[status]}</Notice>
    </div>
  );
}

const MOST_PREVIEWED = 5;

function Shown({ label, value }: { label: string; value: Value }) {
  const items = Array.isArray(value) ? value : [value];
  const files = items.length <= MOST_PREVIEWED && items.every(isFile) ? items : [];
  return (
    <div data-wide={files.length > 0 || items === value || undefined}>
      <dt>{label}</dt>
      <dd>
        {files.length > 0 ? (
          files.map((file, at) => <FilePreview key={at} file={file} />)
        ) : (
          <Cell value={value} eager />
        )}
      </dd>
    </div>
  );
}
