/** Makes copied nodes read each other, and not the nodes that they were copied from. */
import type { FieldKind, FlowEdge, FlowNode, NodeType } from "../api/flow";
import { isObject, type Value } from "../api/json";
import { nodesNamed, writePath } from "./formula/path";
import { replaceSpans, slot, slotsOf } from "./formula/template";

type IdMap = ReadonlyMap<string, string>;

const BARE: FieldKind[] = ["expression", "condition"];
const AS_WRITTEN: FieldKind[] = ["boolean", "choice", "inputs", "credential", "flow"];

/** Only formulas change: its own id and ends are left to the caller, and plain text stays as it is. */
export function renameNodeReferences<Part extends FlowNode | FlowEdge>(
  part: Part,
  ids: IdMap,
  nodeTypes: ReadonlyMap<string, NodeType>,
): Part {
  if ("from" in part) return typeof part.when === "string" ? { ...part, when: inFormula(part.when, ids) } : part;
  if (!part.config) return part;
  const settings = Object.entries(part.config).map(([name, value]) => {
    const kind = nodeTypes.get(part.type)?.fields.find((field) => field.name === name)?.kind ?? "value";
    if (BARE.includes(kind) && typeof value === "string") return [name, inFormula(value, ids)];
    return [name, AS_WRITTEN.includes(kind) ? value : inTemplates(value, ids)];
  });
  return { ...part, config: Object.fromEntries(settings) };
}

function inFormula(formula: string, ids: IdMap): string {
  const copied = nodesNamed(formula).filter(({ id }) => ids.has(id));
  return replaceSpans(formula, copied, ({ id }) => writePath(["nodes", ids.get(id)!]));
}

function inTemplates(value: Value, ids: IdMap): Value {
  if (typeof value === "string")
    return replaceSpans(value, slotsOf(value), ({ formula }) => slot(inFormula(formula, ids)));
  if (Array.isArray(value)) return value.map((item) => inTemplates(item, ids));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, inTemplates(field, ids)]));
}
