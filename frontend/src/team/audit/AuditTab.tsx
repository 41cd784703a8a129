import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { Download, ScrollText } from "lucide-react";
import { Link, useSearchParams } from "wouter";
import { api, type Paged } from "../../api/client";
import { t } from "../../i18n";
import { formatClock, formatDay } from "../../i18n/format";
import { Button, Empty, ErrorState, Loading, Table } from "../../kit";
import { Section } from "../../settings/Section";
import { nameOf, useMembers } from "../api";
import { Changes } from "../Changes";
import { actionInWords, WITH_OWN_NAMES } from "./actions";
import { AuditFilters } from "./AuditFilters";

interface Entry {
  id: number;
  at: string;
  actor: string | null;
  action: string;
  target: string;
  old: unknown;
  new: unknown;
  flow: number | null;
  run: number | null;
}

/** The filters live in the address, under the API's own names. */
export default function AuditTab() {
  const [query] = useSearchParams();
  const download = (
    <a className="button" data-variant="plain" data-size="medium" href={`/api/v1/audit/export/?${query}`} download>
      <Download />
      {t("Download as CSV")}
    </a>
  );
  return (
    <Section
      title={t("Audit log")}
      description={t("Who changed, published, decided or cancelled what.")}
      action={download}
    >
      <AuditFilters />
      <Entries query={query.toString()} />
    </Section>
  );
}

function Entries({ query }: { query: string }) {
  const names = new Map(useMembers().data?.map((member) => [member.username, nameOf(member)]));
  const log = useInfiniteQuery({
    queryKey: ["audit", query],
    queryFn: ({ pageParam }) => api.get<Paged<Entry>>(pageParam),
    initialPageParam: `audit/?${query}`,
    getNextPageParam: ({ next }) => next,
    placeholderData: keepPreviousData,
  });
  if (!log.data) return log.error ? <ErrorState error={log.error} onRetry={log.refetch} /> : <Loading />;
  const entries = log.data.pages.flatMap(({ results }) => results);
  if (!entries.length) {
    return (
      <Empty icon={ScrollText} title={query ? t("No entry meets these filters") : t("Nothing has happened yet")} />
    );
  }
  return (
    <>
      <Table stacks label={t("Audit log")}>
        <thead>
          <tr>
            <th>{t("Time")}</th>
            <th>{t("Who")}</th>
            <th>{t("Action")}</th>
            <th>{t("Changes")}</th>
          </tr>
        </thead>
        <tbody>
          {entries.map((entry) => (
            <tr key={entry.id}>
              <td className="team-person team-whole">
                {formatDay(entry.at)}
                <small>{formatClock(entry.at, "medium")}</small>
              </td>
              <td className="team-person settings-text">
                {entry.actor ? (names.get(entry.actor) ?? entry.actor) : t("A command on the server")}
                {entry.actor && names.has(entry.actor) && names.get(entry.actor) !== entry.actor && (
                  <small>{entry.actor}</small>
                )}
              </td>
              <th scope="row" className="team-person">
                {actionInWords(entry.action)}
                <small>
                  <Target entry={entry} />
                </small>
              </th>
              <td>
                <Changes before={entry.old} after={entry.new} asNamed={WITH_OWN_NAMES.includes(entry.action)} />
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
      {log.hasNextPage && (
        <Button busy={log.isFetchingNextPage} onClick={() => log.fetchNextPage()}>
          {t("Show more")}
        </Button>
      )}
    </>
  );
}

function Target({ entry: { target, flow, run } }: { entry: Entry }) {
  const href = run ? `/runs/${run}` : flow && `/flows/${flow}`;
  return href && target.trim() ? <Link href={href}>{target}</Link> : target;
}
