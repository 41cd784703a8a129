import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../../api/client";
import { t } from "../../i18n";
import { runLink, type Run } from "../api";
import { AskRetry, type RetryVersion } from "./AskRetry";
import { Radios } from "./Radios";

interface Props {
  run: Run;
  onClose: () => void;
  onRetried: (run: Run) => void;
}

export function RetryDialog({ run, onClose, onRetried }: Props) {
  const queries = useQueryClient();
  // No answer is chosen for the user: a wrong guess pays twice, or not at all.
  const [answers, setAnswers] = useState<Record<number, boolean>>({});
  const settle = run.unknown.map((step, index) => ({ run: step.run, seq: step.seq, happened: answers[index] }));
  const retry = useMutation({
    mutationFn: (version: RetryVersion) => api.post<Run>(`runs/${run.id}/retry/`, { version, settle }),
    onSuccess: (retried) => {
      void queries.invalidateQueries({ queryKey: ["runs"] });
      onRetried(retried);
    },
  });
  return (
    <AskRetry
      onClose={onClose}
      title={run.status === "succeeded" ? t("Retry the failed items") : t("Retry this run")}
      description={t("A new run goes on from what failed. Steps and items that succeeded are not done again.")}
      runs={[run]}
      retry={retry}
      disabled={settle.some(({ happened }) => happened === undefined)}
    >
      {run.unknown.map((step, index) => (
        <Radios
          key={index}
          legend={
            <>
              {t("“{name}” got no answer. Did it happen?", { name: step.name })}{" "}
              <a href={runLink(step.run, step.seq)} target="_blank">
                {t("See what was sent")}
              </a>
            </>
          }
          value={answers[index]}
          options={[
            { value: true, label: t("It happened"), help: t("The run goes on without sending it again.") },
            {
              value: false,
              label: t("Send it again"),
              help: t("Choose this once you are sure that the service did not act on it."),
            },
          ]}
          onChange={(happened) => setAnswers({ ...answers, [index]: happened })}
        />
      ))}
    </AskRetry>
  );
}
