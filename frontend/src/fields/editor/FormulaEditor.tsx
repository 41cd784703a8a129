import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  closeCompletion,
} from "@codemirror/autocomplete";
import { setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { Decoration, EditorView, keymap } from "@codemirror/view";
import { useEffect, useMemo, useRef } from "react";
import { tPhrase } from "../../i18n";
import { nodesNamed } from "../formula/path";
import { KEYWORDS, tokensOf } from "../formula/tokens";
import { nodeName } from "../values/labels";
import { useScope } from "../values/scope";
import type { Preview } from "../values/usePreview";
import { chips, type Chip } from "./chips";
import { completionSource } from "./completion";
import { useFunctions } from "./functions";
import { useEditor, type EditorProps } from "./useEditor";

export interface FormulaEditorProps extends EditorProps {
  preview: Preview | undefined;
  onCursor: (position: number) => void;
  onEnter?: () => void;
}

const highlighting = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const tokens = [...tokensOf(doc.toString())];
  const marks = tokens.flatMap(({ kind, source, from, to }, at) => {
    const isCall = kind === "word" && tokens[at + 1]?.source === "(";
    const role = KEYWORDS.has(source) ? "keyword" : isCall ? "function" : kind;
    return role === "word" || role === "sign" ? [] : Decoration.mark({ class: `formula-${role}` }).range(from, to);
  });
  return Decoration.set(marks);
});

/** A bare formula, in which other nodes show by name. */
export function FormulaEditor({ preview, onCursor, onEnter, ...editor }: FormulaEditorProps) {
  const { document, groups, samples } = useScope();
  const functions = useFunctions();
  // Read through a ref: reconfiguring on each keystroke would close the completions.
  const latest = useRef({ document, groups, functions, onCursor, onEnter });
  useEffect(() => {
    latest.current = { document, groups, functions, onCursor, onEnter };
  });

  const extensions = useMemo(() => {
    const nodeChips = (text: string) =>
      nodesNamed(text).flatMap(({ id, from, to }): Chip | Chip[] => {
        const { document } = latest.current;
        if (!document.nodes.some((node) => node.id === id)) return [];
        const output = /^\.output\b/.exec(text.slice(to))?.[0] ?? "";
        // Until its path goes on, the id may still be being typed.
        return text[to] === "." ? { from, to: to + output.length, label: nodeName(id, document), look: "value" } : [];
      });
    const finish = () => {
      latest.current.onEnter?.();
      return !!latest.current.onEnter;
    };
    return [
      highlighting,
      chips(nodeChips),
      closeBrackets(),
      autocompletion({
        icons: false,
        override: [(context) => completionSource(latest.current.groups, latest.current.functions)(context)],
      }),
      keymap.of([...closeBracketsKeymap, { key: "Tab", run: acceptCompletion }, { key: "Enter", run: finish }]),
      // The popover round the editor has marked this Escape as handled, so the keymap never sees it.
      EditorView.domEventObservers({ keyup: ({ key }, view) => void (key === "Escape" && closeCompletion(view)) }),
      EditorView.updateListener.of(({ selectionSet, docChanged, state }) => {
        if (selectionSet || docChanged) latest.current.onCursor(state.selection.main.head);
      }),
    ];
  }, []);

  const { host, view } = useEditor(editor, extensions);
  const { value } = editor;
  useEffect(() => {
    const error = preview?.source === value ? preview.error : undefined;
    const isExpected = error?.code === "missing_value" && !samples;
    view.current!.dispatch(setDiagnostics(view.current!.state, error && !isExpected ? diagnose(value, error) : []));
  }, [view, value, preview, samples]);

  return <div ref={host} className="editor formula-editor" />;
}

function diagnose(source: string, error: NonNullable<Preview["error"]>): Diagnostic[] {
  if (error.position === undefined) return [];
  const from = [...source].slice(0, error.position).join("").length;
  const [token] = tokensOf(source, from);
  const severity = error.code === "bad_expression" ? "error" : "warning";
  return [{ from, to: token?.to ?? from, severity, message: tPhrase(error) }];
}
