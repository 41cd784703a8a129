import { useEffect, type KeyboardEvent as ReactKeyboardEvent } from "react";
import { nextAcross, nextInOrder } from "../../canvas/navigation";
import { GRID } from "../../canvas/scene/geometry";
import { moveBy } from "../../document/edits";
import { partKey } from "../../document/structure";
import { deleteSelection, pasteText } from "../actions";
import type { Editor } from "../editor";
import { isSelected } from "../gestures/select";
import { isAvailable, perform } from "./command";
import { ALL_COMMANDS, COMMANDS } from "./commands";
import { selectionAsText } from "./copying";

const IS_MAC = /Mac|iPhone|iPad/.test(navigator.userAgent);
const KEY_NAMES: Record<string, string> = IS_MAC
  ? { mod: "⌘", shift: "⇧", alt: "⌥", enter: "↩", delete: "⌫" }
  : { mod: "Ctrl", shift: "Shift", alt: "Alt", enter: "Enter", delete: "Delete" };

/** "mod+z" as this user's keyboard has it. */
export const keysInWords = (keys: string | undefined) =>
  keys
    ?.split(/\+(?=.)/)
    .map((key) => KEY_NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key))
    .join(IS_MAC ? "" : "+");

function keysOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  // Shift is part of typing a sign such as "?", and which signs need it differs by keyboard.
  const isSign = key.length === 1 && key.toLowerCase() === key.toUpperCase();
  return [(ctrlKey || metaKey) && "mod", altKey && "alt", shiftKey && !isSign && "shift", key.toLowerCase()]
    .filter(Boolean)
    .join("+");
}

export const FIELD = "input:not([type=checkbox]), textarea, select, [contenteditable]";
const LAYER = "[role=dialog], [role=menu]";

function placeOf({ target }: Event) {
  if (!(target instanceof Element) || target.closest(LAYER)) return "layer";
  if (target.closest(FIELD)) return "field";
  if (document.activeElement?.matches(".canvas-surface")) return "canvas";
  return document.activeElement?.matches("body, main") ? "nowhere" : "page";
}

export const isForThePage = (event: Event) => !["layer", "field"].includes(placeOf(event));

function onKey(editor: Editor, event: KeyboardEvent): void {
  const { sketch, panelCalled } = editor.screen.getState();
  // Autofill sends key events without a key.
  if (!event.key || event.isComposing || event.defaultPrevented || sketch) return;
  const command = ALL_COMMANDS.find(({ keys }) => keys?.includes(keysOf(event)));
  if (!command) return;
  const place = placeOf(event);
  const inReach = {
    // Keys meant for a field that has just gone, or is still on its way, must not act on the selection.
    canvas: !panelCalled && (place === "canvas" || (place === "nowhere" && editor.selection.length === 0)),
    page: isForThePage(event),
    anywhere: place !== "layer",
    clipboard: false,
  };
  if (!inReach[command.reach ?? "canvas"] || !isAvailable(command, editor)) return;
  event.preventDefault();
  void perform(command, editor);
}

function onClipboard(editor: Editor, event: ClipboardEvent): void {
  const action = event.type as "copy" | "cut" | "paste";
  const onCanvas = document.activeElement === editor.viewport.element;
  const meantForText = !onCanvas && (!isForThePage(event) || getSelection()?.isCollapsed === false);
  if (meantForText || !event.clipboardData || !isAvailable(COMMANDS[action], editor)) return;
  event.preventDefault();
  if (action === "paste") return pasteText(editor, event.clipboardData.getData("text/plain"));
  event.clipboardData.setData("text/plain", selectionAsText(editor));
  if (action === "cut") deleteSelection(editor);
}

export function useShortcuts(editor: Editor): void {
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("keydown", (event) => onKey(editor, event), { signal });
    for (const type of ["copy", "cut", "paste"] as const)
      document.addEventListener(type, (event) => onClipboard(editor, event), { signal });
    return () => listening.abort();
  }, [editor]);
}

const ARROWS: Record<string, { x: 0 | 1 | -1; y: 0 | 1 | -1 }> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const NUDGE = 4 * GRID;

/** Arrows move the selection, with Shift they add to it, and with Alt they move what is selected. */
export function onCanvasKey(editor: Editor, event: ReactKeyboardEvent): void {
  if (event.key === "Escape") return editor.select([]);
  const arrow = ARROWS[event.key];
  if (!arrow) return;
  event.preventDefault();
  const { scene, selection } = editor;
  const current = selection.at(-1);
  if (event.altKey) {
    const by = { x: arrow.x * NUDGE, y: arrow.y * NUDGE };
    editor.arrange((document) => moveBy(document, selection, by), { typing: `nudge ${selection.map(partKey).join()}` });
    return editor.screen.setState({ sought: current });
  }
  const among = event.shiftKey ? { ...scene, edges: [] } : scene;
  const next = arrow.x ? nextAcross(among, current, arrow.x) : nextInOrder(among, current, arrow.y || 1);
  if (!next) return;
  if (!event.shiftKey) return editor.goTo(next);
  editor.select(isSelected(editor, next) ? selection.slice(0, -1) : [...selection, next]);
  editor.screen.setState({ sought: next });
}
