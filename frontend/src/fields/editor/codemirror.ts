/** All that needs CodeMirror, as one chunk. Reach it through `deferred`. */
export { FormulaEditor } from "./FormulaEditor";
export { TemplateEditor } from "./TemplateEditor";
