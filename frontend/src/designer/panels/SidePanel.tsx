import { useEffect, useRef, type KeyboardEvent } from "react";
import { findEdge, findNode, partKey } from "../../document/structure";
import { t } from "../../i18n";
import { useDraft, useEditor, useScreen } from "../editor";
import { EdgePanel } from "./EdgePanel";
import { FlowPanel } from "./FlowPanel";
import { NodePanel } from "./NodePanel";
import { NotePanel } from "./NotePanel";
import { SelectionPanel } from "./SelectionPanel";
import "./panels.css";

const FOCUSABLE =
  ".side-body[tabindex], .side-body :is(input, textarea, select, button, [contenteditable]):not(:disabled)";
const CONTROL = ":is(input, textarea, select, button):not(:disabled, .setting-heading *)";

/** Unfolds a setting, and finds where its value is typed or picked. */
function revealField(panel: HTMLElement, name: string): HTMLElement | null | undefined {
  const field = panel.querySelector(`[data-field="${CSS.escape(name)}"]`);
  field?.closest("details")?.setAttribute("open", "");
  return field?.querySelector("[contenteditable]") ?? field?.querySelector(CONTROL);
}

function Contents() {
  const document = useDraft((draft) => draft.document);
  const [part, more] = useDraft((draft) => draft.selection);
  if (!part) return <FlowPanel document={document} />;
  if (more) return <SelectionPanel />;
  const key = partKey(part);
  if (part.kind === "node") return <NodePanel key={key} document={document} node={findNode(document, part.id)!} />;
  if (part.kind === "edge") return <EdgePanel key={key} document={document} edge={findEdge(document, part.id)!} />;
  return <NotePanel key={key} note={document.notes!.find((note) => note.id === part.id)!} />;
}

export default function SidePanel() {
  const editor = useEditor();
  const panel = useRef<HTMLElement>(null);
  const called = useScreen((screen) => screen.panelCalled);
  const field = useScreen((screen) => screen.fieldCalled);
  useEffect(() => {
    if (!called) return;
    const first = (field && revealField(panel.current!, field)) || panel.current?.querySelector<HTMLElement>(FOCUSABLE);
    first?.focus();
    if (first instanceof HTMLInputElement) first.select();
    editor.screen.setState({ panelCalled: false });
  }, [editor, called, field]);

  function onKeyDown({ key, nativeEvent, target, currentTarget }: KeyboardEvent) {
    const inAPicker = !currentTarget.contains(target as Node);
    if (key === "Escape" && !nativeEvent.isComposing && !nativeEvent.defaultPrevented && !inAPicker)
      editor.focusCanvas();
  }

  // Typing in one field is one undo; going to another, or clicking anything, begins the next.
  const { stopTyping } = editor.draft.getState();
  return (
    <aside
      ref={panel}
      className="side"
      tabIndex={-1}
      aria-label={t("Settings")}
      onKeyDown={onKeyDown}
      onFocus={stopTyping}
      onPointerDown={stopTyping}
    >
      <Contents />
    </aside>
  );
}
