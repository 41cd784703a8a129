/** The commands that line the selection up. */
import {
  AlignCenterHorizontal,
  AlignCenterVertical,
  AlignEndHorizontal,
  AlignEndVertical,
  AlignHorizontalSpaceBetween,
  AlignStartHorizontal,
  AlignStartVertical,
  AlignVerticalSpaceBetween,
  type LucideIcon,
} from "lucide-react";
import { t } from "../../i18n";
import { align, distribute, type Alignment } from "../alignment";
import type { Editor } from "../editor";
import type { Command } from "./command";

const atLeast = (count: number) => (editor: Editor) =>
  editor.selection.filter((part) => part.kind !== "edge").length >= count;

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
