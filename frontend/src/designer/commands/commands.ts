/** Every command, once: the keys, the command palette and the shortcut sheet all read this table. */
import {
  Command as CommandIcon,
  Download,
  Image,
  Keyboard,
  Maximize,
  Network,
  Play,
  Plus,
  Redo2,
  Repeat,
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
} from "lucide-react";
import { boundsOf, shapesOf } from "../../canvas/scene/scene";
import { t } from "../../i18n";
import { addBlankNote, deleteSelection, tidyUp } from "../actions";
import type { Editor, Popup } from "../editor";
import { slotAfter } from "../placement";
import { ARRANGING } from "./arranging";
import type { Command } from "./command";
import { COPYING } from "./copying";
import { DEBUGGING } from "./debugging";

const opens = (popup: Popup) => (editor: Editor) => editor.open(popup);
const next = (editor: Editor) => slotAfter(editor.document, editor.selection, editor.types);
const selected = (editor: Editor) => editor.selection.length > 0;
const selectedLoop = ({ selection: [part, more], scene }: Editor) =>
  part?.kind === "node" && !more && scene.nodes.get(part.id)?.form === "loop" ? part.id : undefined;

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
  ...COPYING,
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
