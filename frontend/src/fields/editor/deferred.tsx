/**
 * The canvas does not wait for CodeMirror, but it is fetched straight after: a field must take its first keystroke, and
 * must open when the connection has dropped since.
 */
import { use } from "react";
import type { FormulaEditorProps } from "./FormulaEditor";
import type { TemplateEditorProps } from "./TemplateEditor";

let loaded: typeof import("./codemirror") | undefined;
export const editorsLoading = import("./codemirror").then((editors) => (loaded = editors));

const useEditors = () => loaded ?? use(editorsLoading);

export function TemplateEditor(props: TemplateEditorProps) {
  const editors = useEditors();
  return <editors.TemplateEditor {...props} />;
}

export function FormulaEditor(props: FormulaEditorProps) {
  const editors = useEditors();
  return <editors.FormulaEditor {...props} />;
}
