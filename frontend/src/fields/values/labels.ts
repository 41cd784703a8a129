/** Values by the names that the user gave them, never by id. */
import { declaredInputs, gatheredBy, loadedType, type FlowDocument, type FlowNode } from "../../api/flow";
import { isNumber, LosslessNumber, type Value } from "../../api/json";
import { isFile } from "../../files/file";
import { plural, t } from "../../i18n";
import { formatNumber } from "../../i18n/format";
import { parse, type Key, type Tree } from "../formula/parse";
import { nodesNamed, type Path } from "../formula/path";
import { partsOf, replaceSpans } from "../formula/template";
import { digitsOf, listed } from "../formula/typed";

const RUN_FIELDS = new Map([
  ["id", t("Run id")],
  ["number", t("Run number")],
  ["started_at", t("Started at")],
  ["requester", t("Started by")],
]);

export function keyLabel(key: Key): string {
  if (typeof key === "number") return key === -1 ? t("Last") : key === 0 ? t("First") : `#${key < 0 ? key : key + 1}`;
  if (key === "length") return t("How many");
  const words = key.replaceAll("_", " ").trim() || key;
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Every card and edge of a large flow asks on each edit. */
const byIdOfNodes = new WeakMap<FlowNode[], Map<Key | undefined, FlowNode>>();

function nodeWithId(id: Key | undefined, { nodes }: FlowDocument): FlowNode | undefined {
  if (!byIdOfNodes.has(nodes)) byIdOfNodes.set(nodes, new Map(nodes.map((node) => [node.id, node])));
  return byIdOfNodes.get(nodes)!.get(id);
}

export function nodeName(id: Key | undefined, document: FlowDocument): string {
  return nodeWithId(id, document)?.name || String(id);
}

/** Where a value comes from and its own name, without the keys between: "Look up order › Total". */
export function pathLabel(path: Path, document: FlowDocument): string {
  const [origin, keys] = originOf(path, document);
  const labels = keys.map(keyLabel);
  if (path[0] === "nodes" && keys.length > 0) labels.splice(0, 2, ...outputLabels(nodeWithId(path[1], document), keys));
  const needsContext = keys.at(-1) === "length" || typeof keys.at(-1) === "number";
  return [origin, ...labels.slice(needsContext ? -2 : -1)].join(" › ");
}

/** The first two keys into what a node gave, in the words under which they are offered. */
function outputLabels(node: FlowNode | undefined, [key = "", inner]: Key[]): string[] {
  if (key === "error" && inner === "message") return [t("Error message")];
  if (key === "error" && inner === "code") return [t("Error code")];
  const type = node && loadedType(node.type);
  const ofLoop = type?.container ? { failed: t("Failed items"), item: t("Item"), index: t("Pass number") } : {};
  const declared = Object.entries(type?.outputs ?? {}).map(([name, label]) => [name, t(label)] as const);
  const gathered = gatheredBy(node, type).map(({ name, label }) => [name, label] as const);
  const known = new Map<Key, string | undefined>([...Object.entries(ofLoop), ...declared, ...gathered]);
  return [known.get(key) || keyLabel(key), ...(inner === undefined ? [] : [keyLabel(inner)])];
}

function originOf([name = "", ...keys]: Path, document: FlowDocument): [string, Key[]] {
  const variable = (key: Key) => declaredInputs(document).find((input) => input?.name === key)?.label || keyLabel(key);
  const [second, ...rest] = keys;
  if (name === "nodes") return [nodeName(second, document), rest[0] === "output" ? rest.slice(1) : rest];
  if (name === "input") return second === undefined ? [t("All inputs"), []] : [variable(second), rest];
  if (name === "env") return [String(second ?? t("Workspace values")), rest];
  if (name === "run") return [RUN_FIELDS.get(String(second)) ?? t("This run"), rest];
  return [name === "item" ? t("Item") : name === "index" ? t("Pass number") : variable(name), keys];
}

/** A formula with its paths by name and its numbers grouped. Without the flow, a path goes by its last key. */
export function formulaLabel(formula: string, document?: FlowDocument): string {
  const label = (tree: Tree): string => {
    if (tree.kind === "hole") return "…";
    if (tree.kind === "path") return document ? pathLabel(tree.keys, document) : keyLabel(tree.keys.at(-1)!);
    if (tree.kind === "text") return `“${tree.value}”`;
    if (tree.kind === "number" && digitsOf(tree.source) === tree.source) {
      return formatNumber(new LosslessNumber(tree.source));
    }
    if (tree.kind === "constant") return valueLabel(JSON.parse(tree.source) as Value);
    if (!("parts" in tree)) return tree.source;
    const parts = tree.parts.filter((part) => part.kind !== "text");
    const spans = parts.map((part) => ({ from: part.from - tree.from, to: part.to - tree.from, part }));
    return replaceSpans(tree.source, spans, ({ part }) => label(part));
  };
  const tree = parse(formula);
  if (tree?.kind === "list" && tree.parts.length) return listed(tree.parts.map(label));
  return tree
    ? label(tree)
    : replaceSpans(formula, nodesNamed(formula), ({ id }) => (document ? nodeName(id, document) : id));
}

export function templateLabel(template: string, document: FlowDocument): string {
  const label = (formula: string) => {
    const tree = parse(formula);
    return tree?.kind === "text" ? tree.value : `[${formulaLabel(formula, document)}]`;
  };
  return partsOf(template)
    .map((part) => (typeof part === "string" ? part : label(part.formula)))
    .join("");
}

/** A value in a few words. */
export function valueLabel(value: Value): string {
  if (value === null) return t("empty");
  if (typeof value === "boolean") return value ? t("yes") : t("no");
  if (typeof value === "string") return value;
  if (isNumber(value)) return formatNumber(value);
  if (Array.isArray(value)) return plural(value.length, "{count} item", "{count} items");
  return plural(Object.keys(value).length, "{count} field", "{count} fields");
}

/** A value in full, on one line and without JSON's punctuation. */
export function valueInWords(value: Value, nested = false): string {
  if (typeof value === "string") return `“${value}”`;
  if (isFile(value)) return value.name;
  if (typeof value !== "object" || value === null || isNumber(value) || !Object.keys(value).length) {
    return valueLabel(value);
  }
  const members = Array.isArray(value)
    ? value.map((item) => valueInWords(item, true))
    : Object.entries(value).map(([name, field]) => `${name}: ${valueInWords(field, true)}`);
  return nested ? `(${listed(members)})` : listed(members);
}
