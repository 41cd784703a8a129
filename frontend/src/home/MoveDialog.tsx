import { Folder } from "lucide-react";
import { useState } from "react";
import { t } from "../i18n";
import { Button, Field, Input } from "../kit";
import { FormDialog } from "./FormDialog";
import type { FlowSummary } from "./queries";

const LONGEST_FOLDER = 60;

interface Props {
  flow: FlowSummary;
  folders: string[];
  onMove: (folder: string) => unknown;
  onClose: () => void;
}

export function MoveDialog({ flow, folders, onMove, onClose }: Props) {
  const [typed, setTyped] = useState(flow.folder);
  const others = folders.filter((folder) => folder !== flow.folder);
  const moveTo = (folder: string) => {
    if (folder !== flow.folder) onMove(folder);
    onClose();
  };
  return (
    <FormDialog
      title={t("Move “{name}”", { name: flow.name })}
      submitLabel={t("Move")}
      onSubmit={() => moveTo(typed.trim())}
      onClose={onClose}
    >
      <Field label={t("Folder")} help={t("A new name makes a new folder. Leave it empty for no folder.")}>
        <Input value={typed} maxLength={LONGEST_FOLDER} onChange={(event) => setTyped(event.target.value)} />
      </Field>
      {others.length > 0 && (
        <div className="home-folder-choices">
          {others.map((folder) => (
            <Button key={folder} size="small" icon={Folder} onClick={() => moveTo(folder)}>
              <span className="truncate">{folder}</span>
            </Button>
          ))}
        </div>
      )}
    </FormDialog>
  );
}
