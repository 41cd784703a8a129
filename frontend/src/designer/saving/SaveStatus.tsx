import { Check, CircleAlert, CloudOff, GitMerge, LoaderCircle } from "lucide-react";
import { useState } from "react";
import { t } from "../../i18n";
import { Button, Notice } from "../../kit";
import { useEditor, useSaving } from "../editor";
import { ConflictDialog } from "./ConflictDialog";
import "./saving.css";

export function SaveStatus() {
  const status = useSaving((saving) => saving.status);
  const [Icon, text] = (
    {
      saved: [Check, t("Saved")],
      saving: [LoaderCircle, t("Saving…")],
      offline: [CloudOff, t("Offline")],
      refused: [CircleAlert, t("Not saved")],
      conflict: [GitMerge, t("Not saved")],
    } as const
  )[status];
  return (
    <span className="row save-status" role="status" data-save-status={status}>
      <Icon size={14} className={status === "saving" ? "spin" : undefined} />
      {text}
    </span>
  );
}

function ConflictNotice() {
  const clash = useSaving((saving) => saving.clash);
  const [open, setOpen] = useState(true);
  return (
    <Notice tone="warn" icon={GitMerge}>
      <span className="row">
        {t("Someone else changed the same thing.")}
        <Button size="small" onClick={() => setOpen(true)}>
          {t("Compare")}
        </Button>
      </span>
      {open && clash && <ConflictDialog clash={clash} onClose={() => setOpen(false)} />}
    </Notice>
  );
}

/** Says, over the canvas, why the draft is not saved and what becomes of the changes. */
export function SaveNotice() {
  const { autosave } = useEditor();
  const { status, refusal } = useSaving((saving) => saving);
  if (status === "saved" || status === "saving") return null;
  return (
    <div className="save-notice">
      {status === "conflict" ? (
        <ConflictNotice />
      ) : status === "offline" ? (
        <Notice tone="warn" icon={CloudOff}>
          {t(
            "The server cannot be reached. Go on working: your changes are kept in this browser, and saved when it is back.",
          )}
        </Notice>
      ) : (
        <Notice tone="bad" title={t("Not saved")}>
          <p>{refusal}</p>
          <Button size="small" onClick={() => autosave.sync()}>
            {t("Try again")}
          </Button>
        </Notice>
      )}
    </div>
  );
}
