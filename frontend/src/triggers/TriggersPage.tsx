import { useParams } from "wouter";
import { can } from "../api/client";
import { useFlow } from "../api/flow";
import { FlowFrame } from "../app/Frame";
import { t } from "../i18n";
import { ErrorState, Loading, useTitle } from "../kit";
import { Memory } from "./Memory";
import { Triggers } from "./Triggers";
import "./triggers.css";

export default function TriggersPage() {
  const flowId = Number(useParams().id);
  const { data: flow, error, refetch } = useFlow(flowId);
  useTitle(flow ? t("Triggers of {name}", { name: flow.name }) : t("Triggers"));
  return (
    <FlowFrame flowId={flowId} tab="triggers" title={flow?.name ?? t("Triggers")}>
      {flow ? (
        <div className="page triggers-page">
          {can("run") && <Triggers flow={flow} />}
          <Memory flowId={flowId} />
        </div>
      ) : error ? (
        <ErrorState error={error} onRetry={refetch} />
      ) : (
        <Loading />
      )}
    </FlowFrame>
  );
}
