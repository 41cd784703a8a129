import { useIsMutating, useMutation } from "@tanstack/react-query";
import { TriangleAlert } from "lucide-react";
import { useState } from "react";
import { api } from "../../api/client";
import { t } from "../../i18n";
import { Button, Dialog, errorMessage, Notice } from "../../kit";
import type { Run } from "../api";
import type { Position } from "./Paused";
import { PlainValue } from "./PlainValue";

interface Props {
  run: Run;
  position: Position;
  name: string;
  label: string;
  onClose: () => void;
}

const selectText = (form: HTMLElement | null) => void setTimeout(() => form?.querySelector("textarea")?.select());

export default function ChangeDialog({ run, position, name, label, onClose }: Props) {
  const [value, setValue] = useState(position.variables[name] ?? null);
  const isUploading = useIsMutating({ mutationKey: ["upload"] }) > 0;
  const change = useMutation({
    mutationFn: () => api.post(`runs/${run.id}/variables/`, { key: position.key, name, value }),
    onSuccess: onClose,
  });
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={t("Change {name}", { name: label })}
      description={
        position.seq
          ? t("The step under way keeps what it was given. Its edges and the steps after it see the new value.")
          : t("This branch goes on with the new value.")
      }
      footer={
        <>
          <Button onClick={onClose}>{t("Cancel")}</Button>
          <Button variant="primary" busy={change.isPending || isUploading} onClick={() => change.mutate()}>
            {t("Change it")}
          </Button>
        </>
      }
    >
      <div ref={selectText} className="stack">
        <PlainValue label={label} value={value} onChange={setValue} />
        {!run.test && (
          <Notice tone="warn" icon={TriangleAlert} title={t("This is a real run")}>
            {t("The change goes into the run's record and the audit log, with your name.")}
          </Notice>
        )}
        {change.error && <Notice tone="bad">{errorMessage(change.error)}</Notice>}
      </div>
    </Dialog>
  );
}
