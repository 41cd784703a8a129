import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Link } from "wouter";
import { api } from "../../api/client";
import { plural, t, tPhrase, type Said } from "../../i18n";
import { Dialog, toast } from "../../kit";
import { runLink, type RunRow } from "../api";
import { runName } from "../wording";
import { AskRetry, type RetryVersion } from "./AskRetry";

interface Report {
  retried: { run: number; as: number }[];
  left_out: (Said & { run: number })[];
}

interface Props {
  runs: RunRow[];
  onClose: (retried: boolean) => void;
}

const retriedCount = ({ retried }: Report) =>
  plural(retried.length, "{count} run was retried", "{count} runs were retried");

export function RetryManyDialog({ runs, onClose }: Props) {
  const queries = useQueryClient();
  const retry = useMutation({
    mutationFn: (version: RetryVersion) => api.post<Report>("runs/retry/", { runs: runs.map(({ id }) => id), version }),
    onSuccess: (report) => {
      void queries.invalidateQueries({ queryKey: ["runs"] });
      if (report.left_out.length > 0) return;
      toast(retriedCount(report));
      onClose(true);
    },
  });

  if (retry.data) {
    return (
      <Dialog
        open
        onOpenChange={() => onClose(true)}
        title={retriedCount(retry.data)}
        description={t("These were left out:")}
      >
        <ul className="stack">
          {retry.data.left_out.map((refusal) => (
            <li key={refusal.run}>
              <Link href={runLink(refusal.run)}>{runName(runs.find(({ id }) => id === refusal.run)!)}</Link>
              <p>{tPhrase(refusal)}</p>
            </li>
          ))}
        </ul>
      </Dialog>
    );
  }
  return (
    <AskRetry
      onClose={() => onClose(false)}
      title={plural(runs.length, "Retry {count} run", "Retry {count} runs")}
      description={t("Each goes on from what failed. Steps and items that succeeded are not done again.")}
      runs={runs}
      retry={retry}
    />
  );
}
