import { Trash2, Undo2 } from "lucide-react";
import { can } from "../api/client";
import { t } from "../i18n";
import { formatAgo } from "../i18n/format";
import { ActionsHeader, Button, Empty, ErrorState, Loading, Page, Table, undoable } from "../kit";
import { Folders, foldersOf } from "./Folders";
import { deleteFlow, undeleteFlow, useFlows, useRefreshLists, type FlowSummary } from "./queries";
import "./home.css";

export default function BinPage() {
  const live = useFlows({});
  const binned = useFlows({ bin: "true" });

  function list() {
    if (binned.error) return <ErrorState error={binned.error} onRetry={binned.refetch} />;
    if (!binned.data) return <Loading />;
    const explanation = t("A flow in the bin starts no runs. It keeps its versions, and can be restored at any time.");
    return binned.data.length ? (
      <>
        <BinTable flows={binned.data} />
        <small>{explanation}</small>
      </>
    ) : (
      <Empty icon={Trash2} title={t("The bin is empty")}>
        {explanation}
      </Empty>
    );
  }

  return (
    <Page title={t("Bin")}>
      <div className="home">
        <Folders total={live.data?.length} folders={foldersOf(live.data ?? [])} current={null} />
        <div className="stack">{list()}</div>
      </div>
    </Page>
  );
}

function BinTable({ flows }: { flows: FlowSummary[] }) {
  const change = undoable(useRefreshLists());
  const restore = ({ id, name }: FlowSummary) =>
    change(
      t("“{name}” was restored", { name }),
      () => undeleteFlow(id),
      () => deleteFlow(id),
    );
  return (
    <Table label={t("Bin")}>
      <thead>
        <tr>
          <th>{t("Name")}</th>
          <th>{t("Deleted")}</th>
          <ActionsHeader />
        </tr>
      </thead>
      <tbody>
        {flows.map((flow) => (
          <tr key={flow.id} className="home-row">
            <th scope="row" className="home-name">
              <div className="truncate">{flow.name}</div>
              <small className="truncate">{flow.description}</small>
            </th>
            <td>{flow.deleted_at && formatAgo(flow.deleted_at)}</td>
            <td>
              {can("edit") && (
                <Button
                  icon={Undo2}
                  aria-label={t("Restore {name}", { name: flow.name })}
                  onClick={() => restore(flow)}
                >
                  {t("Restore")}
                </Button>
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
