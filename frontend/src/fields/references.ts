/** Rewrites the formulas of a node or an edge, and leaves plain text as it is. */
import type { Field, FieldKind, FlowEdge, FlowNode, NodeType } from "../api/flow";
import { isObject, type Value, type ValueObject } from "../api/json";
import { equal } from "../document/equal";
import { nodesNamed, writePath } from "./formula/path";
import { replaceSpans, slot, slotsOf } from "./formula/template";

type Rewrite = (formula: string) => string;

const BARE: FieldKind[] = ["expression", "condition"];
const AS_WRITTEN: FieldKind[] = ["boolean", "choice", "inputs", "column", "credential", "flow", "python", "ports"];

/** Makes copied nodes read each other, and not the nodes that they were copied from. Ids and ends are the caller's. */
export function renameNodeReferences<Part extends FlowNode | FlowEdge>(
  part: Part,
  ids: ReadonlyMap<string, string>,
  nodeTypes: ReadonlyMap<string, NodeType>,
): Part {
  function rewrite(formula: string): string {
    const copied = nodesNamed(formula).filter(({ id }) => ids.has(id));
    return replaceSpans(formula, copied, ({ id }) => writePath(["nodes", ids.get(id)!]));
  }
  return rewriteFormulas(part, rewrite, "from" in part ? undefined : nodeTypes.get(part.type));
}

/** A part in which nothing changes is given back itself. */
export function rewriteFormulas<Part extends FlowNode | FlowEdge>(part: Part, rewrite: Rewrite, type?: NodeType): Part {
  const rewritten =
    "from" in part
      ? typeof part.when === "string" && { ...part, when: rewrite(part.when) }
      : part.config && { ...part, config: inSettings(part.config, type?.fields ?? [], rewrite) };
  return rewritten && !equal(rewritten, part) ? rewritten : part;
}

function inSettings(config: ValueObject, fields: Field[], rewrite: Rewrite): ValueObject {
  const settings = Object.entries(config).map(([name, value]) => {
    const { kind = "value", columns = [] } = fields.find((field) => field.name === name) ?? {};
    if (BARE.includes(kind) && typeof value === "string") return [name, rewrite(value)];
    if (kind === "rows" && Array.isArray(value))
      return [name, value.map((row) => (isObject(row) ? inSettings(row, columns, rewrite) : row))];
    return [name, AS_WRITTEN.includes(kind) ? value : inTemplates(value, rewrite)];
  });
  return Object.fromEntries(settings);
}

export function inTemplates(value: Value, rewrite: Rewrite): Value {
  if (typeof value === "string") return replaceSpans(value, slotsOf(value), ({ formula }) => slot(rewrite(formula)));
  if (Array.isArray(value)) return value.map((item) => inTemplates(item, rewrite));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, inTemplates(field, rewrite)]));
}
