import { UserCheck } from "lucide-react";
import { Link } from "wouter";
import { useMe } from "../../api/client";
import { t } from "../../i18n";
import { Notice } from "../../kit";
import { useList, useTask, type TaskRow } from "../api";
import { nextDate, waitingFor } from "../standing";
import { TaskBody } from "./TaskBody";

const MOST_SHOWN = 5;
/** A task of a child run changes with nothing written to this run's log. */
const POLL_MS = 1000;

/** What a run waits for people to do. A tester answers here, one task after another. */
export default function OpenTasks({ runId }: { runId: number }) {
  const { username } = useMe();
  const tasks = useList<TaskRow>(`approvals/open/?run=${runId}`, POLL_MS).data?.toReversed() ?? [];
  const tried = tasks.find(({ test, people }) => test && people.some((part) => part.username === username));
  const others = tasks.filter((task) => task !== tried);
  return (
    <>
      {tried && <Trial key={tried.id} id={tried.id} />}
      {others.slice(0, MOST_SHOWN).map((task) => (
        <Notice key={task.id} tone="warn" icon={UserCheck} title={waitingFor(task)}>
          <Link href={`/inbox/${task.id}`}>{task.title}</Link>
          <p>{nextDate(task)}</p>
        </Notice>
      ))}
      {others.length > MOST_SHOWN && <small>{t("More are waiting.")}</small>}
    </>
  );
}

function Trial({ id }: { id: number }) {
  const { data: task, error } = useTask(id);
  if (!task) return error && <Notice tone="bad">{error.message}</Notice>;
  return (
    <section className="task-trial" aria-label={task.title}>
      <h2>{task.title}</h2>
      <TaskBody task={task} />
    </section>
  );
}
