import {
  Ban,
  CircleCheck,
  CircleDashed,
  CirclePause,
  CircleSlash,
  CircleX,
  Clock,
  Hourglass,
  LoaderCircle,
  type LucideIcon,
} from "lucide-react";
import type { ReactNode } from "react";
import { t } from "../i18n";
import { classes } from "./classes";
import "./badges.css";

export type Tone = "flow" | "accent" | "good" | "warn" | "bad";

export function Chip({ tone = "flow", icon: Icon, children }: { tone?: Tone; icon?: LucideIcon; children: ReactNode }) {
  return (
    <span className={classes("chip", tone)}>
      {Icon && <Icon size={14} />}
      {children}
    </span>
  );
}

const STATUSES = {
  queued: { tone: "flow", icon: Hourglass, name: () => t("Queued") },
  pending: { tone: "flow", icon: CircleDashed, name: () => t("Pending") },
  running: { tone: "accent", icon: LoaderCircle, name: () => t("Running") },
  waiting: { tone: "warn", icon: Clock, name: () => t("Waiting") },
  paused: { tone: "warn", icon: CirclePause, name: () => t("Paused") },
  succeeded: { tone: "good", icon: CircleCheck, name: () => t("Succeeded") },
  failed: { tone: "bad", icon: CircleX, name: () => t("Failed") },
  skipped: { tone: "flow", icon: CircleSlash, name: () => t("Skipped") },
  cancelled: { tone: "flow", icon: Ban, name: () => t("Cancelled") },
} as const;

/** Of a run or a step. */
export type Status = keyof typeof STATUSES;

export const statusName = (status: Status): string => STATUSES[status].name();
export const statusTone = (status: Status): Tone => STATUSES[status].tone;

export function StatusIcon({ status }: { status: Status }) {
  const { tone, icon: Icon, name } = STATUSES[status];
  return (
    <Icon className={classes("status-icon", tone, status === "running" && "spin")} role="img" aria-label={name()} />
  );
}

export function StatusBadge({ status }: { status: Status }) {
  const { tone, icon: Icon, name } = STATUSES[status];
  return (
    <span className={classes("chip", tone)} data-status={status}>
      <Icon size={14} className={classes(status === "running" && "spin")} />
      {name()}
    </span>
  );
}
