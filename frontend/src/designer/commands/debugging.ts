/** The commands that look into one node. */
import { CircleDot, CircleOff, FlaskConical, Pin, RotateCcw } from "lucide-react";
import { findNode } from "../../document/structure";
import { t } from "../../i18n";
import { canBePinned } from "../../runs/debug/pins";
import type { Editor } from "../editor";
import type { Command } from "./command";

const soleNode = ({ selection: [part, more], document }: Editor) =>
  part?.kind === "node" && !more ? findNode(document, part.id) : undefined;
const isPastTheStart = (editor: Editor) => (soleNode(editor)?.type ?? "start") !== "start";

export const DEBUGGING = {
  testNode: {
    label: t("Test this node"),
    icon: FlaskConical,
    keys: ["shift+t"],
    when: isPastTheStart,
    run: (editor) => editor.open({ name: "testNode", node: soleNode(editor)!.id }),
  },
  again: {
    label: t("Run again from here"),
    icon: RotateCcw,
    keys: ["r"],
    when: isPastTheStart,
    run: (editor) => editor.open({ name: "test", again: { node: soleNode(editor)!.id } }),
  },
  pin: {
    label: t("Pin the output"),
    icon: Pin,
    keys: ["p"],
    when: (editor) => canBePinned(editor.types[soleNode(editor)?.type ?? ""]),
    run: (editor) => editor.open({ name: "pin", node: soleNode(editor)!.id }),
  },
  breakpoint: {
    label: t("Set or clear a breakpoint"),
    icon: CircleDot,
    keys: ["b"],
    when: (editor) => soleNode(editor) !== undefined,
    run: (editor) => editor.toggleBreakpoint(soleNode(editor)!.id),
  },
  clearBreakpoints: {
    label: t("Clear all breakpoints"),
    icon: CircleOff,
    when: (editor) => editor.breakpoints.length > 0,
    run: (editor) => editor.setBreakpoints([]),
  },
} satisfies Record<string, Command>;
