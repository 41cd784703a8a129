import type { ReactNode } from "react";
import { Link } from "wouter";
import { t } from "../i18n";
import { formatAgo } from "../i18n/format";
import { Chip } from "../kit";
import type { History, Point } from "./queries";

export const pointName = (point: Point) => (point === "draft" ? t("Draft") : t("Version {number}", { number: point }));

export function VersionList({ history: { flow, versions }, shown }: { history: History; shown: Point }) {
  const entry = (point: Point, author: string | null, time: string, about: ReactNode) => (
    <li key={point} data-draft={point === "draft" || undefined} data-live={point === flow.published || undefined}>
      <Link href={`/flows/${flow.id}/versions?version=${point}`} replace aria-current={point === shown || undefined}>
        <span className="row">
          <b>{pointName(point)}</b>
          {point === flow.published && <Chip tone="good">{t("In use")}</Chip>}
        </span>
        {about}
        <small className="truncate">{[author, formatAgo(time)].filter(Boolean).join(" · ")}</small>
      </Link>
    </li>
  );

  const number = flow.published ?? 0;
  const standing = flow.changed
    ? t("Changed since version {number}", { number })
    : t("Same as version {number}", { number });
  return (
    <nav className="versions-list" aria-label={t("Versions")}>
      <ol>
        {entry("draft", flow.updated_by, flow.updated_at, <p>{number ? standing : t("Not published yet")}</p>)}
        {versions.map(({ version, note, author, copy_of, created_at }) =>
          entry(
            version,
            author,
            created_at,
            <>
              {copy_of && <p>{t("Rolled back to version {number}", { number: copy_of })}</p>}
              {note && <p>{note}</p>}
            </>,
          ),
        )}
      </ol>
    </nav>
  );
}
