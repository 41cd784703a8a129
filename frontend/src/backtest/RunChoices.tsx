import { useInfiniteQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { api, type Paged } from "../api/client";
import { t } from "../i18n";
import { formatDay } from "../i18n/format";
import { Button, ErrorState, Loading, StatusIcon } from "../kit";
import type { RunRow } from "../runs/api";
import { runName } from "../runs/wording";

/** A list of runs that grows by a page at a time. It is read again when `edition` changes. */
export function useRunChoices(path: string, edition = 0) {
  const query = useInfiniteQuery({
    queryKey: ["run-choices", path, edition],
    queryFn: ({ pageParam }) => api.get<Paged<RunRow>>(pageParam),
    initialPageParam: path,
    getNextPageParam: ({ next }) => next,
  });
  return { query, runs: query.data?.pages.flatMap(({ results }) => results) ?? [] };
}

interface Props extends ReturnType<typeof useRunChoices> {
  current: number | undefined;
  linkTo: (run: RunRow) => string;
}

export function RunChoices({ query, runs, current, linkTo }: Props) {
  if (query.error) return <ErrorState error={query.error} onRetry={query.refetch} />;
  if (query.isPending) return <Loading />;
  return (
    <div className="run-choices">
      {runs.map((run) => (
        <Link key={run.id} href={linkTo(run)} replace aria-current={run.id === current ? "page" : undefined}>
          <StatusIcon status={run.status} />
          <span className="truncate">{[runName(run), run.title].filter(Boolean).join(" · ")}</span>
          <small className="muted">{run.test ? t("Test") : formatDay(run.created_at)}</small>
        </Link>
      ))}
      {query.hasNextPage && (
        <Button variant="quiet" size="small" busy={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
          {t("Show more")}
        </Button>
      )}
    </div>
  );
}
