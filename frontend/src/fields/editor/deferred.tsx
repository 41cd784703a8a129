/**
 * The canvas does not wait for CodeMirror, but it is fetched straight after: a field must take its first keystroke, and
 * must open when the connection has dropped since.
 */
import { use } from "react";
import type { FormulaEditorProps } from "./FormulaEditor";
import type { TemplateEditorProps } from "./TemplateEditor";

const loading = import("./codemirror");
// Marked so, React reads the promise at once, with no flash of the fallback.
void loading.then((value) => Object.assign(loading, { status: "fulfilled", value }));

/** A panel calls this to wait as a whole, so that it never shows a box that cannot be typed in. */
export const useEditors = () => use(loading);

export function TemplateEditor(props: TemplateEditorProps) {
  const editors = useEditors();
  return <editors.TemplateEditor {...props} />;
}

export function FormulaEditor(props: FormulaEditorProps) {
  const editors = useEditors();
  return <editors.FormulaEditor {...props} />;
}
