/** Where a task stands, and who has said what. */
import {
  Ban,
  CircleCheck,
  CircleX,
  Clock,
  CornerUpLeft,
  FlaskConical,
  TriangleAlert,
  type LucideIcon,
} from "lucide-react";
import { t, tPhrase } from "../i18n";
import { formatAgo, formatDateTime, formatFew } from "../i18n/format";
import { Chip, type Tone } from "../kit";
import type { Part, Stage, TaskRow } from "./api";

export const origin = (task: TaskRow) =>
  [task.requester_name, task.flow_name, formatAgo(task.created_at)].filter(Boolean).join(" · ");

const isOverdue = ({ status, overdue_at }: Stage) =>
  status === "open" && overdue_at !== null && Date.parse(overdue_at) <= Date.now();

export const waitingFor = ({ people }: Stage) =>
  t("Waiting for {people}", { people: formatFew(people.filter((part) => part.waiting).map(nameOf)) });

export const nameOf = ({ name, left }: Part) => (left ? t("{name} (has left)", { name }) : name);

function lookOf(decision: string | null): { tone: Tone; icon: LucideIcon } {
  if (decision === "approved" || decision === "done") return { tone: "good", icon: CircleCheck };
  return decision === "rejected" ? { tone: "bad", icon: CircleX } : { tone: "warn", icon: CornerUpLeft };
}

const DecisionChip = ({ part }: { part: Part }) =>
  part.label && <Chip {...lookOf(part.decision)}>{tPhrase(part.label)}</Chip>;

export function nextDate(task: TaskRow): string | null {
  const { overdue_at: due, expires_at: expiry } = task;
  if (due && !isOverdue(task) && (!expiry || due < expiry))
    return t("Answer by: {time}", { time: formatDateTime(due) });
  return expiry && t("Expires: {time}", { time: formatDateTime(expiry) });
}

export function TaskChips({ task }: { task: TaskRow }) {
  const settling = task.people.find(({ decision }) => decision && decision === task.decision);
  const due = task.status === "open" && nextDate(task);
  return (
    <span className="task-chips">
      {task.test && <Chip icon={FlaskConical}>{t("Test run")}</Chip>}
      <LateChip stage={task} />
      {due && <Chip icon={Clock}>{due}</Chip>}
      {task.status === "withdrawn" && <Chip icon={Ban}>{t("No longer needed")}</Chip>}
      {settling && <DecisionChip part={settling} />}
    </span>
  );
}

export function LateChip({ stage }: { stage: Stage }) {
  if (stage.status !== "expired" && !isOverdue(stage)) return null;
  return (
    <Chip tone="warn" icon={TriangleAlert}>
      {stage.status === "expired" ? t("Expired") : t("Overdue")}
    </Chip>
  );
}

/** The answers given so far, with their comments. */
export function Answers({ people }: { people: Part[] }) {
  const given = people.filter((part) => part.decided_at).sort((a, b) => a.decided_at!.localeCompare(b.decided_at!));
  return given.map((part) => (
    <div key={part.username} className="task-answer">
      <div className="row">
        <DecisionChip part={part} />
        <span className="truncate">{part.name}</span>
        <small className="push">{formatDateTime(part.decided_at!)}</small>
      </div>
      {part.comment && <blockquote>{part.comment}</blockquote>}
    </div>
  ));
}
