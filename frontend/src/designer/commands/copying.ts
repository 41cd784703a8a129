/** The commands that copy the selection. */
import { ClipboardPaste, Copy, CopyPlus, Scissors } from "lucide-react";
import { clipOf, writeClip } from "../../document/clipboard";
import { t } from "../../i18n";
import { copyText } from "../../kit";
import { deleteSelection, duplicate, pasteText } from "../actions";
import type { Editor } from "../editor";
import type { Command } from "./command";

const copyable = (editor: Editor) => editor.selection.some((part) => part.kind !== "edge");

export const selectionAsText = (editor: Editor) => writeClip(clipOf(editor.document, editor.selection));

function clipboard(): Clipboard {
  if (!isSecureContext) throw new Error(t("On a page without HTTPS, the browser allows this only from the keyboard."));
  return navigator.clipboard;
}

export const COPYING = {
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
} satisfies Record<string, Command>;
