import { Copy, Download, Ellipsis, FileSpreadsheet, FolderInput, History, Lock, Play, Trash2 } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { useLocation } from "wouter";
import { api, can } from "../api/client";
import { t } from "../i18n";
import { Button, Menu, MenuItem, MenuSeparator, undoable } from "../kit";
import { MoveDialog } from "./MoveDialog";
import { deleteFlow, undeleteFlow, useRefreshLists, type FlowSummary } from "./queries";

const StartRunDialog = lazy(async () => ({ default: (await import("../runs/StartRunDialog")).StartRunDialog }));
const FlowAccess = lazy(() => import("../team/FlowAccess"));

export function FlowMenu({ flow, folders }: { flow: FlowSummary; folders: string[] }) {
  const [, navigate] = useLocation();
  const [moving, setMoving] = useState(false);
  const [starting, setStarting] = useState(false);
  const [limiting, setLimiting] = useState(false);
  const refresh = useRefreshLists();
  const change = undoable(refresh);
  const { id, name } = flow;

  const duplicate = () => {
    const copy = { name: t("{name} (copy)", { name }) };
    return change(t("“{name}” was created", copy), () => api.post(`flows/${id}/duplicate/`, copy));
  };
  const remove = () =>
    change(
      t("“{name}” was moved to the bin", { name }),
      () => deleteFlow(id),
      () => undeleteFlow(id),
    );

  const trigger = (
    <Button variant="quiet" icon={Ellipsis} className="icon-button" aria-label={t("Actions for {name}", { name })} />
  );
  return (
    <>
      <Menu trigger={trigger}>
        {can("run") && flow.published !== null && (
          <MenuItem icon={Play} onSelect={() => setStarting(true)}>
            {t("Start a run…")}
          </MenuItem>
        )}
        {can("run") && flow.published !== null && (
          <MenuItem icon={FileSpreadsheet} onSelect={() => navigate(`/flows/${id}/batches`)}>
            {t("Run for each row of a file…")}
          </MenuItem>
        )}
        <MenuItem icon={History} onSelect={() => navigate(`/flows/${id}/versions`)}>
          {t("Versions")}
        </MenuItem>
        <MenuItem icon={Download} onSelect={() => location.assign(`/api/v1/flows/${id}/export/`)}>
          {t("Export as a file")}
        </MenuItem>
        {can("edit") && (
          <>
            <MenuItem icon={Copy} onSelect={duplicate}>
              {t("Duplicate")}
            </MenuItem>
            <MenuItem icon={FolderInput} onSelect={() => setMoving(true)}>
              {t("Move to a folder…")}
            </MenuItem>
            <MenuItem icon={Lock} onSelect={() => setLimiting(true)}>
              {t("Access and owner…")}
            </MenuItem>
            <MenuSeparator />
            <MenuItem icon={Trash2} danger onSelect={remove}>
              {t("Move to the bin")}
            </MenuItem>
          </>
        )}
      </Menu>
      <Suspense>{starting && <StartRunDialog flow={flow} onClose={() => setStarting(false)} />}</Suspense>
      <Suspense>
        {limiting && <FlowAccess flow={flow} onChanged={refresh} onClose={() => setLimiting(false)} />}
      </Suspense>
      {moving && <MoveDialog flow={flow} folders={folders} onClose={() => setMoving(false)} />}
    </>
  );
}
