import { Link } from "wouter";
import { t } from "../../i18n";
import { StatusIcon } from "../../kit";
import { runLink, useRuns } from "../api";
import { Section } from "../values/ValueSection";
import { runName } from "../wording";

const MOST_LISTED = 10;

export function ChildRuns({ parent }: { parent: number }) {
  const { data } = useRuns(`runs/?parent=${parent}&limit=${MOST_LISTED}`);
  if (!data?.results.length) return null;
  return (
    <Section
      title={t("Runs that it started")}
      tools={data.next && <Link href={`/runs?parent=${parent}`}>{t("Show all")}</Link>}
    >
      <ul className="value-box pass-list">
        {data.results.map((child) => (
          <li key={child.id}>
            <Link href={runLink(child.id)}>
              <StatusIcon status={child.status} />
              <span>{runName(child)}</span>
              <span className="truncate muted">{child.flow_name}</span>
            </Link>
          </li>
        ))}
      </ul>
    </Section>
  );
}
