import { ChevronLeft, ChevronRight, RotateCw } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useHistoryState } from "wouter/use-browser-location";
import { plural, t } from "../../i18n";
import { Button, ErrorState, Loading, Notice } from "../../kit";
import { useRuns, type RunRow } from "../api";
import { RetryManyDialog } from "../controls/RetryManyDialog";
import { RunTable } from "./RunTable";

interface Props {
  firstPage: string;
  showFlow: boolean;
  empty: ReactNode;
}

/** The pages gone through. The browser's history holds them, so that Back from a run returns to the same one. */
function usePages(firstPage: string) {
  const kept = useHistoryState<{ pages?: string[] } | null>()?.pages;
  const setPages = (pages: string[]) => history.replaceState({ pages }, "");
  return [kept?.[0] === firstPage ? kept : [firstPage], setPages] as const;
}

/** The pages of one list. A selection lasts from page to page. */
export function RunList({ firstPage, showFlow, empty }: Props) {
  const [pages, setPages] = usePages(firstPage);
  const [ticked, setTicked] = useState<RunRow[]>([]);
  const [retrying, setRetrying] = useState(false);
  const { data, error, refetch, isPlaceholderData } = useRuns(pages.at(-1)!);

  if (!data) return error ? <ErrorState error={error} onRetry={refetch} /> : <Loading />;
  return (
    <>
      {error && (
        <Notice tone="warn" title={t("This list may be out of date")}>
          {error.message}
        </Notice>
      )}
      {data.results.length > 0 ? (
        <RunTable runs={data.results} showFlow={showFlow} ticked={ticked} onTick={setTicked} />
      ) : (
        empty
      )}
      {(data.next || pages.length > 1) && (
        <div className="row push">
          <Button icon={ChevronLeft} disabled={pages.length === 1} onClick={() => setPages(pages.slice(0, -1))}>
            {t("Newer")}
          </Button>
          <Button disabled={!data.next} onClick={() => isPlaceholderData || setPages([...pages, data.next!])}>
            {t("Older")}
            <ChevronRight />
          </Button>
        </div>
      )}
      {ticked.length > 0 && (
        <div className="row float runs-selection">
          <b>{plural(ticked.length, "{count} run selected", "{count} runs selected")}</b>
          <Button variant="quiet" onClick={() => setTicked([])}>
            {t("Clear")}
          </Button>
          <Button variant="primary" icon={RotateCw} onClick={() => setRetrying(true)}>
            {t("Retry")}
          </Button>
        </div>
      )}
      {retrying && (
        <RetryManyDialog
          runs={ticked}
          onClose={(retried) => {
            setRetrying(false);
            if (retried) setTicked([]);
          }}
        />
      )}
    </>
  );
}
