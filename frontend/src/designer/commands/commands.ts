/** Every command, once: the keys, the command palette and the shortcut sheet all read this table. */
import {
  AlignCenterHorizontal,
  AlignCenterVertical,
  AlignEndHorizontal,
  AlignEndVertical,
  AlignHorizontalSpaceBetween,
  AlignStartHorizontal,
  AlignStartVertical,
  AlignVerticalSpaceBetween,
  ClipboardPaste,
  Command as CommandIcon,
  Copy,
  CopyPlus,
  Download,
  Image,
  Keyboard,
  Maximize,
  Network,
  Play,
  Plus,
  Redo2,
  Repeat,
  Scissors,
  Search,
  Settings2,
  Spline,
  SquareDashed,
  StickyNote,
  Trash2,
  Undo2,
  Upload,
  ZoomIn,
  ZoomOut,
  type LucideIcon,
} from "lucide-react";
import { can, type Ability } from "../../api/client";
import { boundsOf, shapesOf } from "../../canvas/scene/scene";
import { clipOf, writeClip } from "../../document/clipboard";
import { t } from "../../i18n";
import { copyText, toastError } from "../../kit";
import { addBlankNote, deleteSelection, duplicate, hasCopyable, pasteText, tidyUp } from "../actions";
import { align, distribute, type Alignment } from "../alignment";
import type { Editor, Popup } from "../editor";
import { slotAfter } from "../placement";
import { DEBUGGING } from "./debugging";

export interface Command {
  label: string;
  icon: LucideIcon;
  /** Such as "mod+shift+z", where mod is Ctrl, or ⌘ on a Mac. The first is the one shown. */
  keys?: string[];
  /**
   * Where its keys work: by default on the canvas; on the whole `page` but in a field; or `anywhere`.
   * `clipboard` keys are the browser's own, and arrive as clipboard events.
   */
  reach?: "page" | "anywhere" | "clipboard";
  /** By default, to edit. */
  needs?: Ability;
  when?: (editor: Editor) => boolean;
  run: (editor: Editor) => unknown;
}

const opens = (popup: Popup) => (editor: Editor) => editor.open(popup);
const next = (editor: Editor) => slotAfter(editor.document, editor.selection, editor.types);
const selected = (editor: Editor) => editor.selection.length > 0;
const copyable = (editor: Editor) => hasCopyable(editor.selection);
const atLeast = (count: number) => (editor: Editor) =>
  editor.selection.filter((part) => part.kind !== "edge").length >= count;
const selectedLoop = ({ selection: [part, more], scene }: Editor) =>
  part?.kind === "node" && !more && scene.nodes.get(part.id)?.form === "loop" ? part.id : undefined;

export const selectionAsText = (editor: Editor) => writeClip(clipOf(editor.document, editor.selection));

function clipboard(): Clipboard {
  if (!isSecureContext) throw new Error(t("On a page without HTTPS, the browser allows this only from the keyboard."));
  return navigator.clipboard;
}

const aligning = (how: Alignment, label: string, icon: LucideIcon): Command => ({
  label,
  icon,
  when: atLeast(2),
  run: (editor) => editor.arrange((document) => align(document, editor.selection, how, editor.types)),
});

const spacing = (axis: "x" | "y", label: string, icon: LucideIcon): Command => ({
  label,
  icon,
  when: atLeast(3),
  run: (editor) => editor.arrange((document) => distribute(document, editor.selection, axis, editor.types)),
});

export const ARRANGING = [
  aligning("left", t("Align left edges"), AlignStartVertical),
  aligning("centre", t("Align centres"), AlignCenterVertical),
  aligning("right", t("Align right edges"), AlignEndVertical),
  aligning("top", t("Align tops"), AlignStartHorizontal),
  aligning("middle", t("Align middles"), AlignCenterHorizontal),
  aligning("bottom", t("Align bottoms"), AlignEndHorizontal),
  spacing("x", t("Space evenly across"), AlignHorizontalSpaceBetween),
  spacing("y", t("Space evenly down"), AlignVerticalSpaceBetween),
];

export const COMMANDS = {
  add: {
    label: t("Add a node"),
    icon: Plus,
    keys: ["a"],
    run: (editor) => editor.open({ name: "add", slot: next(editor) }),
  },
  addInside: {
    label: t("Add a node inside the loop"),
    icon: Repeat,
    keys: ["i"],
    when: (editor) => selectedLoop(editor) !== undefined,
    run: (editor) => editor.open({ name: "add", slot: { loop: selectedLoop(editor) } }),
  },
  connect: {
    label: t("Connect to…"),
    icon: Spline,
    keys: ["c"],
    when: (editor) => "outlet" in next(editor),
    run(editor) {
      const slot = next(editor);
      if ("outlet" in slot) editor.open({ name: "connect", outlet: slot.outlet });
    },
  },
  settings: {
    label: t("Open the settings"),
    icon: Settings2,
    keys: ["enter"],
    needs: "read",
    run: (editor) => editor.focusPanel(),
  },
  note: { label: t("Add a note"), icon: StickyNote, keys: ["n"], run: addBlankNote },
  tidy: { label: t("Tidy up"), icon: Network, keys: ["t"], run: tidyUp },
  find: {
    label: t("Find a node"),
    icon: Search,
    keys: ["mod+f"],
    reach: "page",
    needs: "read",
    run: opens({ name: "find" }),
  },
  test: { label: t("Test run"), icon: Play, keys: ["mod+enter"], reach: "page", run: opens({ name: "test" }) },
  ...DEBUGGING,
  publish: { label: t("Publish"), icon: Upload, run: opens({ name: "publish" }) },
  undo: {
    label: t("Undo"),
    icon: Undo2,
    keys: ["mod+z"],
    reach: "page",
    when: (editor) => editor.draft.getState().past.length > 0,
    run: (editor) => editor.draft.getState().undo(),
  },
  redo: {
    label: t("Redo"),
    icon: Redo2,
    keys: ["mod+shift+z", "mod+y"],
    reach: "page",
    when: (editor) => editor.draft.getState().future.length > 0,
    run: (editor) => editor.draft.getState().redo(),
  },
  selectAll: {
    label: t("Select all"),
    icon: SquareDashed,
    keys: ["mod+a"],
    needs: "read",
    run: (editor) => editor.select(shapesOf(editor.scene).filter((shape) => shape.kind !== "edge")),
  },
  copy: {
    label: t("Copy"),
    icon: Copy,
    keys: ["mod+c"],
    reach: "clipboard",
    needs: "read",
    when: copyable,
    run: (editor) => copyText(selectionAsText(editor)),
  },
  cut: {
    label: t("Cut"),
    icon: Scissors,
    keys: ["mod+x"],
    reach: "clipboard",
    when: copyable,
    async run(editor) {
      await clipboard().writeText(selectionAsText(editor));
      deleteSelection(editor);
    },
  },
  paste: {
    label: t("Paste"),
    icon: ClipboardPaste,
    keys: ["mod+v"],
    reach: "clipboard",
    run: async (editor) => pasteText(editor, await clipboard().readText()),
  },
  duplicate: { label: t("Duplicate"), icon: CopyPlus, keys: ["mod+d"], when: copyable, run: duplicate },
  delete: {
    label: t("Delete"),
    icon: Trash2,
    keys: ["delete", "backspace"],
    when: selected,
    run: (editor) => deleteSelection(editor),
  },
  deleteOnly: {
    label: t("Delete and leave the gap"),
    icon: Trash2,
    keys: ["shift+delete", "shift+backspace"],
    when: selected,
    run: (editor) => deleteSelection(editor, { heal: false }),
  },
  fit: {
    label: t("Show the whole flow"),
    icon: Maximize,
    keys: ["f"],
    needs: "read",
    run: (editor) => editor.viewport.fit(boundsOf(editor.scene)),
  },
  zoomIn: {
    label: t("Zoom in"),
    icon: ZoomIn,
    keys: ["+", "="],
    needs: "read",
    run: (editor) => editor.viewport.zoomIn(),
  },
  zoomOut: {
    label: t("Zoom out"),
    icon: ZoomOut,
    keys: ["-"],
    needs: "read",
    run: (editor) => editor.viewport.zoomOut(),
  },
  picture: {
    label: t("Save as a picture"),
    icon: Image,
    needs: "read",
    async run({ viewport, scene, document }) {
      const { savePicture } = await import("../../canvas/picture");
      await savePicture(viewport.element, boundsOf(scene), document.name);
    },
  },
  export: {
    label: t("Export as a file"),
    icon: Download,
    needs: "read",
    async run({ autosave, flowId }) {
      await autosave.flush();
      Object.assign(document.createElement("a"), { href: `/api/v1/flows/${flowId}/export/`, download: "" }).click();
    },
  },
  commands: {
    label: t("All commands"),
    icon: CommandIcon,
    keys: ["mod+k"],
    reach: "anywhere",
    needs: "read",
    run: opens({ name: "commands" }),
  },
  shortcuts: {
    label: t("Keyboard shortcuts"),
    icon: Keyboard,
    keys: ["?"],
    reach: "page",
    needs: "read",
    run: opens({ name: "shortcuts" }),
  },
} satisfies Record<string, Command>;

export const ALL_COMMANDS: Command[] = [...Object.values(COMMANDS), ...ARRANGING];

export const isPermitted = (command: Command) => can(command.needs ?? "edit");

export const isAvailable = (command: Command, editor: Editor) =>
  isPermitted(command) && (command.when?.(editor) ?? true);

export async function perform(command: Command, editor: Editor): Promise<void> {
  try {
    await command.run(editor);
  } catch (error) {
    toastError(error);
  }
}
