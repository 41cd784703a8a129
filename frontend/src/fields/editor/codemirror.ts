/** All that needs CodeMirror, as one chunk. Reach it through `onDemand`. */
export { FormulaEditor } from "./FormulaEditor";
export { TemplateEditor } from "./TemplateEditor";
