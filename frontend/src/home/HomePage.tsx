import { LayoutTemplate, Plus, SearchX, Workflow } from "lucide-react";
import { useState } from "react";
import { useSearchParams } from "wouter";
import { can } from "../api/client";
import { t } from "../i18n";
import { Button, Empty, ErrorState, LinkButton, Loading, Page, SearchInput, useSettled } from "../kit";
import { FlowTable } from "./FlowTable";
import { Folders, foldersOf } from "./Folders";
import { ImportButton } from "./ImportButton";
import { NewFlowDialog } from "./NewFlowDialog";
import { useFlows } from "./queries";
import "./home.css";

const TYPING_PAUSE_MS = 200;

export default function HomePage() {
  const [parameters] = useSearchParams();
  const [typed, setTyped] = useState("");
  const [creating, setCreating] = useState(false);
  const search = useSettled(typed.trim(), TYPING_PAUSE_MS);
  const all = useFlows({});
  const found = useFlows({ search });

  const folders = foldersOf(all.data ?? []);
  // A folder lasts only as long as a flow is in it.
  const folder = [...folders.keys()].find((name) => name === parameters.get("folder")) ?? "";
  const shown = found.data?.filter((flow) => !folder || flow.folder === folder);

  const waysToStart = can("edit") && (
    <>
      <LinkButton href="/gallery" icon={LayoutTemplate}>
        {t("From a template")}
      </LinkButton>
      <Button variant="primary" icon={Plus} onClick={() => setCreating(true)}>
        {t("New flow")}
      </Button>
    </>
  );

  function list() {
    if (!shown) return found.error ? <ErrorState error={found.error} onRetry={found.refetch} /> : <Loading />;
    if (shown.length) return <FlowTable flows={shown} folders={[...folders.keys()]} showFolders={!folder} />;
    if (search) {
      return (
        <Empty icon={SearchX} title={t("No flow matches “{search}”", { search })}>
          {folder ? t("Only this folder was searched.") : t("Search looks at names, descriptions and node names.")}
        </Empty>
      );
    }
    return (
      <Empty icon={Workflow} title={t("No flows yet")} action={waysToStart}>
        {t("A flow is a piece of work drawn as steps, which runs by itself.")}
      </Empty>
    );
  }

  return (
    <Page
      title={t("Flows")}
      actions={
        <>
          {can("edit") && <ImportButton folder={folder} />}
          {waysToStart}
        </>
      }
    >
      <div className="home">
        <Folders total={all.data?.length} folders={folders} current={folder} />
        <div className="stack">
          <SearchInput label={t("Search flows")} value={typed} onChange={(event) => setTyped(event.target.value)} />
          {list()}
        </div>
      </div>
      {creating && <NewFlowDialog folder={folder} onClose={() => setCreating(false)} />}
    </Page>
  );
}
