import { lazy, Suspense } from "react";
import { AddPicker, CommandPicker, ConnectPicker, FindPicker } from "./commands/pickers";
import { useEditor, useScreen, type Popup } from "./editor";

const ShortcutSheet = lazy(() => import("./commands/ShortcutSheet"));
const PublishDialog = lazy(() => import("./PublishDialog"));
const TestDialog = lazy(() => import("./testing/TestDialog"));
const TriggersDialog = lazy(async () => ({ default: (await import("../runs/TriggersDialog")).TriggersDialog }));

function Shown({ popup }: { popup: Popup }) {
  const editor = useEditor();
  switch (popup.name) {
    case "add":
      return <AddPicker slot={popup.slot} near={popup.near} />;
    case "connect":
      return <ConnectPicker outlet={popup.outlet} />;
    case "find":
      return <FindPicker />;
    case "commands":
      return <CommandPicker />;
    case "shortcuts":
      return <ShortcutSheet />;
    case "publish":
      return <PublishDialog />;
    case "test":
      return <TestDialog />;
    case "webhooks":
      return <TriggersDialog flowId={editor.flowId} open onOpenChange={() => editor.open(undefined)} />;
  }
}

/** The one picker or dialog that is open. */
export function Popups() {
  const popup = useScreen((screen) => screen.popup);
  return <Suspense>{popup && <Shown popup={popup} />}</Suspense>;
}
