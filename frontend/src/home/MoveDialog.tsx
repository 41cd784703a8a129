import { useMutation } from "@tanstack/react-query";
import { Folder } from "lucide-react";
import { useState } from "react";
import { t } from "../i18n";
import { Button, errorAt, Field, FormDialog, Input, toast, toastError } from "../kit";
import { moveFlow, useRefreshLists, type FlowSummary } from "./queries";

const isSpelledAlike = (a: string, b: string) => a.localeCompare(b, "en", { sensitivity: "accent" }) === 0;

interface Props {
  flow: FlowSummary;
  folders: string[];
  onClose: () => void;
}

export function MoveDialog({ flow, folders, onClose }: Props) {
  const [typed, setTyped] = useState(flow.folder);
  const others = folders.filter((folder) => folder !== flow.folder);
  const refresh = useRefreshLists();
  const moving = useMutation({
    async mutationFn(picked: string | void) {
      const { id, name } = flow;
      const folder = picked ?? others.find((other) => isSpelledAlike(other, typed.trim())) ?? typed.trim();
      if (folder === flow.folder) return;
      await moveFlow(id, folder);
      await refresh();
      const done = folder
        ? t("“{name}” was moved to {folder}", { name, folder })
        : t("“{name}” is in no folder now", { name });
      toast(done, { undo: () => moveFlow(id, flow.folder).then(refresh, toastError) });
    },
    onSuccess: onClose,
  });
  return (
    <FormDialog
      title={t("Move “{name}”", { name: flow.name })}
      submitLabel={t("Move")}
      mutation={moving}
      onClose={onClose}
    >
      <Field
        label={t("Folder")}
        help={t("A new name makes a new folder. Leave it empty for no folder.")}
        error={errorAt(moving.error, "folder")}
      >
        <Input value={typed} onChange={(event) => setTyped(event.target.value)} />
      </Field>
      {others.length > 0 && (
        <div className="home-folder-choices">
          {others.map((folder) => (
            <Button key={folder} size="small" icon={Folder} onClick={() => moving.mutate(folder)}>
              <span className="truncate">{folder}</span>
            </Button>
          ))}
        </div>
      )}
    </FormDialog>
  );
}
