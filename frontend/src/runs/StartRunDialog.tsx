import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link, useLocation } from "wouter";
import { api } from "../api/client";
import { declaredInputs, type FlowDocument } from "../api/flow";
import type { ValueObject } from "../api/json";
import { t } from "../i18n";
import { Dialog, ErrorState, Loading } from "../kit";
import { FROM_THE_BEGINNING, runLink, type Run } from "./api";
import { newSubmission } from "./form/useKept";
import { InputForm } from "./InputForm";

interface Props {
  flow: { id: number; name: string; published: number | null };
  onClose: () => void;
}

/** Starts a real run of a flow's published version, and opens it. */
export function StartRunDialog({ flow, onClose }: Props) {
  const [, navigate] = useLocation();
  const version = useQuery({
    queryKey: ["published-version", flow.id, flow.published],
    queryFn: () => api.get<{ document: FlowDocument }>(`flows/${flow.id}/versions/${flow.published}/`),
  });
  // If the reply is lost, a second try finds the same run.
  const [submission] = useState(newSubmission);
  const start = useMutation({
    mutationFn: (input: ValueObject) =>
      api.post<Run>(`flows/${flow.id}/runs/`, { input, version: flow.published }, { "Idempotency-Key": submission }),
    onSuccess: (run) => navigate(runLink(run.id), { state: FROM_THE_BEGINNING }),
  });
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={t("Run {name}", { name: flow.name })}
      description={t("This is a real run of version {number}: its requests are sent.", {
        number: flow.published ?? "",
      })}
    >
      {version.data ? (
        <InputForm
          inputs={declaredInputs(version.data.document)}
          submitLabel={t("Start the run")}
          onSubmit={start.mutate}
          error={start.error}
          busy={start.isPending}
        >
          <small>
            {t("Many at once?")} <Link href={`/flows/${flow.id}/batches`}>{t("Run for each row of a file")}</Link>
          </small>
        </InputForm>
      ) : version.error ? (
        <ErrorState error={version.error} onRetry={version.refetch} />
      ) : (
        <Loading />
      )}
    </Dialog>
  );
}
