/** Both editors wait on one promise, so that once either is showing, the other opens without missing a keystroke. */
import { use } from "react";
import type { FormulaEditorProps } from "./FormulaEditor";
import type { TemplateEditorProps } from "./TemplateEditor";

let loading: Promise<typeof import("./codemirror")> | undefined;

const useEditors = () => use((loading ??= import("./codemirror")));

export function TemplateEditor(props: TemplateEditorProps) {
  const editors = useEditors();
  return <editors.TemplateEditor {...props} />;
}

export function FormulaEditor(props: FormulaEditorProps) {
  const editors = useEditors();
  return <editors.FormulaEditor {...props} />;
}
