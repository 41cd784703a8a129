/** The entries of a setting that says whom to ask. The canvas loads this, so it stays light. */
import type { FlowDocument } from "../api/flow";
import { isObject, type Value } from "../api/json";
import { templateLabel } from "../fields/values/labels";
import { t } from "../i18n";

export const REQUESTER = "${run.requester}";

export interface Assignee {
  by: "person" | "group" | "manager_of" | "role";
  /** A name, or a template that gives one. */
  name: string;
}

/** By username. */
export type FullNames = ReadonlyMap<string, string>;

export const ROLE_GROUPS: Record<string, string> = {
  admin: t("The admins"),
  editor: t("The editors"),
  operator: t("The operators"),
  auditor: t("The auditors"),
  member: t("Those with the role Member"),
};

/** Undefined if a file gave it a shape that only its text can show. */
export function readAssignees(value: Value | undefined): Assignee[] | undefined {
  const entries = (Array.isArray(value) ? value : value === undefined ? [] : [value]).map(readEntry);
  return entries.every((entry) => entry !== undefined) ? entries : undefined;
}

function readEntry(entry: Value): Assignee | undefined {
  if (typeof entry === "string") return { by: "person", name: entry };
  const [[by, name] = [], extra] = isObject(entry) ? Object.entries(entry) : [];
  const isKnown = by === "group" || by === "manager_of" || by === "role";
  return isKnown && typeof name === "string" && !extra ? { by, name } : undefined;
}

export const writeAssignee = ({ by, name }: Assignee): Value => (by === "person" ? name : { [by]: name });

export function assigneeInWords({ by, name }: Assignee, document: FlowDocument, names?: FullNames): string {
  if (by === "role") return Object.hasOwn(ROLE_GROUPS, name) ? ROLE_GROUPS[name]! : name;
  if (name === REQUESTER && by !== "group") return by === "person" ? t("The requester") : t("The requester's manager");
  const words = (by !== "group" && names?.get(name)) || templateLabel(name, document) || "…";
  return by === "manager_of" ? t("The manager of {name}", { name: words }) : words;
}
