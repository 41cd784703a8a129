import { useQuery } from "@tanstack/react-query";
import { History, Play, Webhook, X } from "lucide-react";
import { useState } from "react";
import { useSearchParams } from "wouter";
import { can, getAll } from "../api/client";
import type { Flow } from "../api/flow";
import { Frame } from "../app/Frame";
import { t } from "../i18n";
import { Button, Empty, LinkButton, Page, Select, statusName } from "../kit";
import { RUN_STATUSES } from "./api";
import { RunList } from "./list/RunList";
import { StartRunDialog } from "./StartRunDialog";
import { TriggersDialog } from "./TriggersDialog";
import "./list/list.css";

const FILTERS = ["flow", "status", "test", "parent"];
const PAGE_SIZE = 50;

type FlowRow = Pick<Flow, "id" | "name" | "published">;

export default function RunsPage() {
  const [params, setParams] = useSearchParams();
  const { data: flows = [] } = useQuery({ queryKey: ["flows", "names"], queryFn: () => getAll<FlowRow>("flows/") });
  const flowId = Number(params.get("flow"));
  const flow = flows.find(({ id }) => id === flowId);
  const query = new URLSearchParams([...params].filter(([name]) => FILTERS.includes(name)));
  const firstPage = `runs/?limit=${PAGE_SIZE}&${query}`;

  const filter = (name: string) => ({
    value: params.get(name) ?? "",
    onChange: (value: string) => {
      const changed = new URLSearchParams(query);
      if (value) changed.set(name, value);
      else changed.delete(name);
      setParams(changed, { replace: true });
    },
  });
  const narrowed = [...query.keys()].some((name) => name !== "flow");
  const empty = narrowed ? (
    <Empty icon={History} title={t("No run matches")}>
      {t("Try another filter.")}
    </Empty>
  ) : (
    <NoRuns flow={flow} />
  );

  return (
    <Frame flow={flowId ? { flowId, tab: "runs", title: flow?.name ?? t("Runs") } : undefined}>
      <Page title={t("Runs")} actions={flow && <FlowActions flow={flow} />}>
        <div className="row runs-filters">
          <Select
            aria-label={t("Flow")}
            options={[
              { value: "", label: t("All flows") },
              ...flows.map(({ id, name }) => ({ value: String(id), label: name })),
            ]}
            {...filter("flow")}
          />
          <Select
            aria-label={t("Status")}
            options={[
              { value: "", label: t("Any status") },
              ...RUN_STATUSES.map((value) => ({ value, label: statusName(value) })),
            ]}
            {...filter("status")}
          />
          <Select
            aria-label={t("Real or test")}
            options={[
              { value: "", label: t("Real and test runs") },
              { value: "false", label: t("Real runs") },
              { value: "true", label: t("Test runs") },
            ]}
            {...filter("test")}
          />
          {params.has("parent") && (
            <Button icon={X} onClick={() => filter("parent").onChange("")}>
              {t("Started by one run")}
            </Button>
          )}
        </div>
        <RunList key={firstPage} firstPage={firstPage} showFlow={!flowId} empty={empty} />
      </Page>
    </Frame>
  );
}

function NoRuns({ flow }: { flow: FlowRow | undefined }) {
  const action = flow ? (
    <LinkButton href={`/flows/${flow.id}`}>{t("Open the designer")}</LinkButton>
  ) : (
    <LinkButton href="/flows">{t("Go to flows")}</LinkButton>
  );
  return (
    <Empty icon={History} title={t("No runs yet")} action={action}>
      {t("Every run shows up here as it happens, test runs too.")}
    </Empty>
  );
}

function FlowActions({ flow }: { flow: FlowRow }) {
  const [dialog, setDialog] = useState<"start" | "triggers">();
  const close = () => setDialog(undefined);
  return (
    <>
      {can("run") && (
        <Button icon={Webhook} onClick={() => setDialog("triggers")}>
          {t("Webhooks")}
        </Button>
      )}
      {can("run") && flow.published !== null && (
        <Button variant="primary" icon={Play} onClick={() => setDialog("start")}>
          {t("Start a run")}
        </Button>
      )}
      <TriggersDialog flowId={flow.id} open={dialog === "triggers"} onOpenChange={close} />
      {dialog === "start" && <StartRunDialog flow={flow} onClose={close} />}
    </>
  );
}
