import { skipToken, useQuery, type UseMutationResult } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { api } from "../../api/client";
import type { Flow } from "../../api/flow";
import { plural, t } from "../../i18n";
import { Button, Dialog, Notice } from "../../kit";
import type { RunRow } from "../api";
import { needsCorrecting } from "../reasoning/remedy";
import { Radios } from "./Radios";

export type RetryVersion = "same" | "newest";

interface Props {
  runs: RunRow[];
  title: string;
  description: string;
  retry: UseMutationResult<unknown, Error, RetryVersion>;
  /** While a question among the `children` is unanswered. */
  disabled?: boolean;
  onClose: () => void;
  children?: ReactNode;
}

/** Asks on which version to retry, and warns of a choice that would only fail again. */
export function AskRetry({ runs, title, description, retry, disabled, onClose, children }: Props) {
  const doomed = runs.filter(needsCorrecting).length;
  const [version, setVersion] = useState<RetryVersion>(doomed === runs.length ? "newest" : "same");
  const isNewest = useRanOnNewest(runs);
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={title}
      description={description}
      footer={
        <>
          <Button onClick={onClose}>{t("Cancel")}</Button>
          <Button variant="primary" busy={retry.isPending} disabled={disabled} onClick={() => retry.mutate(version)}>
            {t("Retry")}
          </Button>
        </>
      }
    >
      <div className="stack">
        {children}
        <Radios<RetryVersion>
          legend={t("Which version?")}
          value={version}
          onChange={setVersion}
          options={[
            {
              value: "same",
              label: t("The same version"),
              help: t("For a fault outside, such as a service that was down."),
            },
            { value: "newest", label: t("The newest version"), help: t("For a flow that has been corrected since.") },
          ]}
        />
        {version === "same" && doomed > 0 && (
          <Notice tone="warn">
            {plural(
              doomed,
              "One run failed at a fault in the flow, and would fail there again.",
              "{count} runs failed at a fault in the flow, and would fail there again.",
            )}
          </Notice>
        )}
        {version === "newest" && isNewest && (
          <Notice tone="warn">
            {t("No newer version of this flow is published. A correction counts only once it is.")}
          </Notice>
        )}
        {retry.error && <Notice tone="bad">{retry.error.message}</Notice>}
      </div>
    </Dialog>
  );
}

/** Whether all are runs of one flow's published version. */
function useRanOnNewest(runs: RunRow[]): boolean {
  const flowId = runs[0]?.flow;
  const { data: flow } = useQuery({
    queryKey: ["flow-to-retry", flowId],
    queryFn: runs.every((run) => run.flow === flowId && !run.test)
      ? () => api.get<Flow>(`flows/${flowId}/`)
      : skipToken,
    gcTime: 0,
  });
  return flow !== undefined && runs.every(({ version }) => version === flow.published);
}
