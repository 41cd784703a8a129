import { EditorState, type ChangeSpec, type Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { useEffect, useMemo, useRef } from "react";
import { t } from "../../i18n";
import { toast } from "../../kit";
import { readPath } from "../formula/path";
import { beforeSlot, DOLLAR, slotsOf } from "../formula/template";
import type { Span } from "../formula/tokens";
import { formulaLabel } from "../values/labels";
import { useScope } from "../values/scope";
import { chips, type Chip } from "./chips";
import { useEditor, type EditorProps } from "./useEditor";

export interface TemplateEditorProps extends EditorProps {
  multiline?: boolean;
  /** Though Enter makes no line break, a pasted one stays. */
  keepsBreaks?: boolean;
  /** That of the text round the chips. */
  language?: Extension;
  /** The user asks to change the chip at this span, or to put one there. */
  onChoose: (span: Span & { formula: string }, writing?: boolean) => void;
}

/** A dollar sign typed before a chip, as in "$" and the amount, would turn the chip into plain text. */
const keepChipsAfterDollars = EditorState.transactionFilter.of((transaction) => {
  if (!transaction.docChanged) return transaction;
  const text = transaction.newDoc.toString();
  const changes = slotsOf(transaction.startState.doc.toString()).flatMap(({ from }): ChangeSpec => {
    const at = transaction.changes.mapPos(from, 1);
    let start = at;
    while (text.startsWith("${", at) && text[start - 1] === "$") start--;
    return start < at ? { from: start, to: at, insert: beforeSlot(text.slice(start, at)) } : [];
  });
  return [transaction, { changes, sequential: true }];
});

const MOST_PASTED_CHIPS = 1000;

/** Tens of thousands would freeze the tab. */
const refuseFloodOfChips = EditorState.transactionFilter.of((transaction) => {
  if (!transaction.isUserEvent("input")) return transaction;
  const [before, after] = [transaction.startState.doc, transaction.newDoc].map((doc) => `${doc}`.split("${").length);
  if (after! - before! <= MOST_PASTED_CHIPS) return transaction;
  toast(t("Up to 1,000 values can be pasted at a time."), { failure: true });
  return [];
});

/** A spreadsheet ends a copied cell with a line break. */
const singleLine = (keepsBreaks?: boolean) => [
  EditorView.clipboardInputFilter.of((pasted) => {
    const text = pasted.endsWith("\n") ? pasted.trimEnd() : pasted;
    return keepsBreaks ? text : text.replace(/[\r\n]+/g, " ");
  }),
  EditorView.contentAttributes.of({ "aria-multiline": "false" }),
];

/** Text in which each `${…}` is a chip. */
export function TemplateEditor({ multiline, keepsBreaks, language, onChoose, ...editor }: TemplateEditorProps) {
  const { document } = useScope();
  const choose = useRef(onChoose);
  useEffect(() => {
    choose.current = onChoose;
  });

  const extensions = useMemo(() => {
    const asChip = ({ from, to, formula }: Span & { formula: string }): Chip =>
      formula === DOLLAR
        ? { from, to, label: "$", look: "plain" }
        : { from, to, label: formulaLabel(formula, document), look: readPath(formula) ? "value" : "formula" };
    const openChip = ({ state }: EditorView, matches: (span: Span) => boolean) => {
      const found = slotsOf(state.doc.toString()).find((each) => each.formula !== DOLLAR && matches(each));
      if (found && !state.readOnly) choose.current(found);
      return !!found;
    };
    const openChipAtCursor = (view: EditorView) => {
      const { head } = view.state.selection.main;
      openChip(view, ({ from, to }) => head === to || head === from);
      return true;
    };
    const insert = ({ state }: EditorView, writing = false) => {
      const { from, to } = state.selection.main;
      if (!state.readOnly) choose.current({ from, to, formula: "" }, writing);
      return true;
    };
    return [
      chips((text) => slotsOf(text).map(asChip)),
      keepChipsAfterDollars,
      refuseFloodOfChips,
      language ?? [],
      multiline
        ? []
        : [singleLine(keepsBreaks), keymap.of([{ key: "Enter", run: openChipAtCursor, shift: openChipAtCursor }])],
      keymap.of([
        { key: "Alt-Enter", run: openChipAtCursor },
        { key: "Ctrl-Space", run: (view) => insert(view) },
        // As in a spreadsheet, an equals sign in an empty box begins a formula.
        { key: "=", run: (view) => !view.state.doc.length && insert(view, true) },
      ]),
      EditorView.domEventHandlers({
        click({ target }, view) {
          const chip = (target as Element).closest(".text-chip");
          return !!chip && openChip(view, ({ from }) => from === view.posAtDOM(chip));
        },
      }),
    ];
  }, [document, multiline, keepsBreaks, language]);

  const { host } = useEditor(editor, extensions);
  return (
    <div ref={host} className={language ? "editor formula-editor" : "editor"} data-multiline={multiline || undefined} />
  );
}
