import { CircleAlert, Eye, Lock, LockOpen, TriangleAlert } from "lucide-react";
import { Suspense, useState } from "react";
import { plural, t } from "../i18n";
import { Chip, classes, IconButton, Popover } from "../kit";
import { CommandButton } from "./commands/CommandButton";
import { COMMANDS } from "./commands/commands";
import { useEditor, useSaving } from "./editor";
import { FlowAccess } from "./later";
import { isError, ProblemList } from "./ProblemList";
import { SaveStatus } from "./saving/SaveStatus";

export function Status() {
  const { editable } = useEditor();
  const { published, changed } = useSaving((saving) => saving.flow);
  return (
    <span className="row designer-status">
      {published === null ? (
        <Chip>{t("Draft")}</Chip>
      ) : changed ? (
        <Chip>{t("Draft · changed since v{version}", { version: published })}</Chip>
      ) : (
        <Chip tone="good">{t("Published · v{version}", { version: published })}</Chip>
      )}
      {editable ? <SaveStatus /> : <Chip icon={Eye}>{t("View only")}</Chip>}
    </span>
  );
}

function Problems() {
  const editor = useEditor();
  const problems = useSaving((saving) => saving.flow.problems);
  const [open, setOpen] = useState(false);
  // Left open after the last fix, the list would take the focus at the next slip in typing.
  if (open && problems.length === 0) setOpen(false);
  if (problems.length === 0) return null;
  const blocking = problems.some(isError);
  const Icon = blocking ? CircleAlert : TriangleAlert;
  return (
    <Popover
      label={t("Problems")}
      className="designer-problems"
      align="end"
      open={open}
      onOpenChange={setOpen}
      onCloseAutoFocus={(event) => document.activeElement === editor.viewport.element && event.preventDefault()}
      trigger={
        <button type="button" className={classes("chip", blocking ? "bad" : "warn")}>
          <Icon size={14} />
          {plural(problems.length, "{count} problem", "{count} problems")}
        </button>
      }
    >
      <ProblemList problems={problems} onLeave={() => setOpen(false)} />
    </Popover>
  );
}

function Access() {
  const { autosave, editable } = useEditor();
  const flow = useSaving((saving) => saving.flow);
  const [open, setOpen] = useState(false);
  if (!editable) return flow.limited && <Chip icon={Lock}>{t("Limited to groups")}</Chip>;
  return (
    <>
      <IconButton icon={flow.limited ? Lock : LockOpen} label={t("Access and owner…")} onClick={() => setOpen(true)} />
      <Suspense>
        {open && <FlowAccess flow={flow} onChanged={() => autosave.accessChanged()} onClose={() => setOpen(false)} />}
      </Suspense>
    </>
  );
}

export function Actions() {
  return (
    <>
      <Problems />
      <Access />
      <CommandButton command={COMMANDS.test} variant="plain" />
      <CommandButton command={COMMANDS.publish} variant="primary" icon={undefined} />
    </>
  );
}
