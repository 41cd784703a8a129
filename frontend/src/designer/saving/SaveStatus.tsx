import { Check, CircleAlert, CloudOff, GitMerge, LoaderCircle } from "lucide-react";
import { Suspense, useState } from "react";
import { t } from "../../i18n";
import { Button, classes } from "../../kit";
import { FIELD } from "../commands/keys";
import { useEditor, useSaving } from "../editor";
import { ConflictDialog } from "../later";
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

function CompareButton() {
  const clash = useSaving((saving) => saving.clash);
  // A dialog that opened over someone who is typing would swallow their keys.
  const [open, setOpen] = useState(() => !document.activeElement?.matches(FIELD));
  return (
    <>
      <Button size="small" onClick={() => setOpen(true)}>
        {t("Compare")}
      </Button>
      <Suspense>{open && clash && <ConflictDialog clash={clash} onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}

/** Says, under the canvas, why the draft is not saved and what becomes of the changes. */
export function SaveNotice() {
  const { autosave } = useEditor();
  const { status, refusal } = useSaving((saving) => saving);
  if (status === "saved" || status === "saving") return null;
  const text = {
    offline: t(
      "The server cannot be reached. Go on working: your changes are kept in this browser, and saved when it is back.",
    ),
    conflict: t("Someone else changed the same thing."),
    refused: refusal,
  }[status];
  return (
    <div className={classes("row save-notice", status === "refused" ? "bad" : "warn")} role="alert">
      <p>{text}</p>
      {status === "conflict" ? (
        <CompareButton />
      ) : (
        <Button size="small" onClick={() => autosave.sync()}>
          {t("Try again")}
        </Button>
      )}
    </div>
  );
}
