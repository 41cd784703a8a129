import { useQuery } from "@tanstack/react-query";
import { Download, History, Play } from "lucide-react";
import { useState } from "react";
import { can, getAll } from "../api/client";
import type { Flow } from "../api/flow";
import { Frame } from "../app/Frame";
import { t } from "../i18n";
import { Button, Empty, LinkButton, Page } from "../kit";
import { FilterBar } from "./filters/FilterBar";
import { useFilters } from "./filters/useFilters";
import { RunList } from "./list/RunList";
import { StartRunDialog } from "./StartRunDialog";
import "./list/list.css";

const PAGE_SIZE = 50;

type FlowRow = Pick<Flow, "id" | "name" | "published">;

export default function RunsPage() {
  const filters = useFilters();
  const { query } = filters;
  const { data: flows = [] } = useQuery({ queryKey: ["flows", "names"], queryFn: () => getAll<FlowRow>("flows/") });
  const flowId = Number(query.get("flow"));
  const flow = flows.find(({ id }) => id === flowId);
  const firstPage = `runs/?limit=${PAGE_SIZE}&${query}`;

  const narrowed = [...query.keys()].some((name) => name !== "flow");
  const empty = narrowed ? (
    <Empty icon={History} title={t("No run matches")}>
      {query.has("search")
        ? t("To find someone's runs, choose Requester under More filters.")
        : t("Try another filter.")}
    </Empty>
  ) : (
    <NoRuns flow={flow} />
  );
  const actions = (
    <>
      <a className="button" data-variant="plain" data-size="medium" href={`/api/v1/runs/export/?${query}`} download>
        <Download />
        {t("Export CSV")}
      </a>
      {flow && <FlowActions flow={flow} />}
    </>
  );

  return (
    <Frame flow={flowId ? { flowId, tab: "runs", title: flow?.name ?? t("Runs") } : undefined}>
      <Page title={t("Runs")} actions={actions}>
        <FilterBar filters={filters} flows={flows} />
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
  const [isStarting, setIsStarting] = useState(false);
  return (
    <>
      {can("run") && flow.published !== null && (
        <Button variant="primary" icon={Play} onClick={() => setIsStarting(true)}>
          {t("Start a run")}
        </Button>
      )}
      {isStarting && <StartRunDialog flow={flow} onClose={() => setIsStarting(false)} />}
    </>
  );
}
