/** CodeMirror as a controlled field. Everything that imports this file is loaded through `deferred`. */
import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import { Annotation, Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, placeholder as placeholderText } from "@codemirror/view";
import { useEffectEvent, useImperativeHandle, useLayoutEffect, useRef, useState, type Ref } from "react";
import { can } from "../../api/client";
import { cspNonce } from "../../app/nonce";
import type { Span } from "../formula/tokens";

export interface EditorHandle {
  selection(): Span;
  focusAt(position: number): void;
}

export interface EditorProps {
  ref?: Ref<EditorHandle>;
  label: string;
  value: string;
  onChange: (value: string) => void;
  onBlur?: () => void;
  placeholder?: string;
  autoFocus?: boolean;
}

const fromOutside = Annotation.define<boolean>();

/** `extensions` must keep its identity for as long as it means the same. */
export function useEditor(
  { ref, label, value, onChange, onBlur, placeholder, autoFocus }: EditorProps,
  extensions: Extension,
) {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const [settings] = useState(() => new Compartment());
  const changed = useEffectEvent(onChange);
  const blurred = useEffectEvent(() => onBlur?.());
  const first = useEffectEvent(() => ({ doc: value, autoFocus }));

  useLayoutEffect(() => {
    const { doc, autoFocus } = first();
    const editor = new EditorView({
      parent: host.current!,
      doc,
      selection: { anchor: doc.length },
      extensions: [
        settings.of([]),
        history(),
        keymap.of([...standardKeymap, ...historyKeymap]),
        // Otherwise a carriage return would be dropped, and the text would no longer equal its value.
        EditorState.lineSeparator.of("\n"),
        EditorView.clipboardInputFilter.of((text) => text.replaceAll("\r\n", "\n")),
        EditorState.readOnly.of(!can("edit")),
        EditorView.lineWrapping,
        EditorView.cspNonce.of(cspNonce()),
        EditorView.domEventObservers({ blur: () => blurred() }),
        EditorView.updateListener.of(({ docChanged, state, transactions }) => {
          if (docChanged && !transactions.some((each) => each.annotation(fromOutside))) changed(state.doc.toString());
        }),
      ],
    });
    view.current = editor;
    if (autoFocus) editor.focus();
    return () => editor.destroy();
  }, [settings]);

  useLayoutEffect(() => {
    const named = EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" });
    view.current!.dispatch({
      effects: settings.reconfigure([extensions, named, placeholder ? placeholderText(placeholder) : []]),
    });
  }, [settings, extensions, label, placeholder]);

  useLayoutEffect(() => {
    const { state } = view.current!;
    if (state.doc.toString() === value) return;
    view.current!.dispatch({
      changes: { from: 0, to: state.doc.length, insert: value },
      selection: { anchor: value.length },
      annotations: fromOutside.of(true),
      filter: false,
    });
  }, [value]);

  useImperativeHandle(ref, () => ({
    selection: () => view.current!.state.selection.main,
    focusAt(position) {
      view.current!.dispatch({ selection: { anchor: Math.min(position, view.current!.state.doc.length) } });
      view.current!.focus();
    },
  }));

  return { host, view };
}
