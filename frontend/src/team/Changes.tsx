import type { Role } from "../api/client";
import { isNumber } from "../api/json";
import { t } from "../i18n";
import { formatNumber } from "../i18n/format";
import { roleName, ROLES } from "./roles";
import "./team.css";

const LABELS = new Map(
  Object.entries({
    added: t("Added"),
    calls_per_second: t("Calls a second"),
    comment: t("Comment"),
    concurrency: t("Runs at once"),
    copy_of: t("Copy of version"),
    days: t("Days"),
    decision: t("Decision"),
    despite_tests: t("Despite failing tests"),
    email: t("Email address"),
    file: t("File"),
    folder: t("Folder"),
    groups: t("Groups"),
    hosts: t("May be sent to"),
    kind: t("Kind"),
    manager: t("Manager"),
    members: t("Members"),
    name: t("Name"),
    network_address: t("Network address"),
    note: t("Remark"),
    owner: t("Owner"),
    person: t("Person"),
    queue_limit: t("Runs in the queue"),
    removed: t("Removed"),
    role: t("Role"),
    rows: t("Rows"),
    runs: t("Runs"),
    steps: t("Steps"),
    time_zone: t("Time zone"),
    tokens: t("Tokens"),
    type: t("Kind"),
    version: t("Version"),
  }),
);

const isRecord = (value: unknown): value is object => Object.getPrototypeOf(value ?? 0) === Object.prototype;
const fieldsOf = (side: unknown) => new Map(isRecord(side) ? Object.entries(side) : [["", side]]);

function inWords(value: unknown, field: string): string {
  if (value === null || value === undefined) return "";
  if (Array.isArray(value)) return value.map((item) => inWords(item, field)).join(", ");
  if (typeof value === "boolean") return value ? t("Yes") : t("No");
  if (isNumber(value)) return formatNumber(value);
  if (typeof value !== "string") {
    return Object.entries(value)
      .map(([name, part]) => `${name}: ${inWords(part, name)}`)
      .join("; ");
  }
  if (field === "decision") return { approved: t("Approved"), rejected: t("Rejected") }[value] ?? value;
  return field === "role" && ROLES.includes(value as Role) ? roleName(value as Role) : value;
}

/** The fields that differ, each with its old and new value. With `asNamed`, the fields' names are the user's own. */
export function Changes({ before, after, asNamed }: { before: unknown; after: unknown; asNamed?: boolean }) {
  const [old, now] = [fieldsOf(before), fieldsOf(after)];
  const rows = [...new Set([...old.keys(), ...now.keys()])]
    .map((field) => ({ field, from: inWords(old.get(field), field), to: inWords(now.get(field), field) }))
    .filter(({ from, to }) => from !== to);
  return (
    <ul className="team-changes">
      {rows.map(({ field, from, to }) => (
        <li key={field}>
          {field && <small>{asNamed ? field : (LABELS.get(field) ?? field.replaceAll("_", " "))}</small>}
          {from && (after === null ? from : <del>{from}</del>)}
          {from && to && " → "}
          {to && <ins>{to}</ins>}
        </li>
      ))}
    </ul>
  );
}
