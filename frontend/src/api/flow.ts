/** A flow and its node types, as the API gives them. */
import { queryOptions, useQuery } from "@tanstack/react-query";
import { addChinese, type Said } from "../i18n";
import { api } from "./client";
import type { Value } from "./json";

export interface Position {
  x: number;
  y: number;
}

export type Join = "auto" | "all" | "first" | "each";

export interface FlowNode {
  id: string;
  type: string;
  name?: string;
  config?: Record<string, Value>;
  position?: Position;
  parent?: string;
  save_as?: string;
  route?: "first" | "all";
  join?: Join;
  retry?: { attempts?: number; wait?: number; waits?: number[] };
  repeatable?: boolean;
  timeout?: number;
  breaker?: { failures: number; cooldown: number };
  disabled?: boolean;
}

export interface FlowEdge {
  id: string;
  from: string;
  to: string;
  port?: string;
  when?: string;
  label?: string;
}

export interface Note {
  id: string;
  text?: string;
  position?: Position;
}

export interface FlowSettings {
  max_visits?: number;
  max_steps?: number;
  timeout?: number;
  concurrency?: number;
  token_budget?: number;
  on_failure?: string;
  mail_failures?: boolean;
  /** A cron expression for the Triggers tab to suggest. */
  schedule?: string;
}

export interface FlowDocument {
  format?: number;
  key?: string;
  name: string;
  description?: string;
  settings?: FlowSettings;
  nodes: FlowNode[];
  edges: FlowEdge[];
  notes?: Note[];
}

export type InputType = "text" | "number" | "boolean" | "date" | "choice" | "file" | "person" | "list" | "object";

/** One of the start node's `inputs`. */
export type DeclaredInput = {
  name: string;
  type?: InputType;
  required?: boolean;
  default?: Value;
  label?: string;
  choices?: string[];
};

export type FixEdit =
  | { op: "set_node" | "set_edge"; id: string; values: Record<string, Value> }
  | { op: "remove_node" | "remove_edge"; id: string }
  | { op: "add_node"; node: FlowNode }
  | { op: "add_edge"; edge: FlowEdge }
  | { op: "move_edge"; id: string; before: string };

export interface Problem extends Said {
  code: string;
  severity: "error" | "warning";
  node?: string;
  edge?: string;
  field?: string;
  position?: number;
  fix?: { label: Said; edits: FixEdit[] };
}

export interface Flow {
  id: number;
  key: string;
  name: string;
  revision: number;
  document: FlowDocument;
  problems: Problem[];
  published: number | null;
  changed: boolean;
  limited: boolean;
  updated_at: string;
}

/** Not kept once its page is left, since the draft may be edited next. */
export const useFlow = (id: number) =>
  useQuery({ queryKey: ["flow-read", id], queryFn: () => api.get<Flow>(`flows/${id}/`), gcTime: 0 });

export type Family = "flow" | "people" | "logic" | "connect" | "language" | "data" | "finish";

export type FieldKind =
  | "text"
  | "long_text"
  | "url"
  | "sql"
  | "html"
  | "several"
  | "python"
  | "number"
  | "duration"
  | "time"
  | "date"
  | "people"
  | "fields"
  | "value"
  | "pairs"
  | "variables"
  | "rows"
  | "decisions"
  | "column"
  | "expression"
  | "condition"
  | "boolean"
  | "choice"
  | "inputs"
  | "ports"
  | "credential"
  | "knowledge"
  | "flow";

export interface Field {
  name: string;
  kind: FieldKind;
  label: string;
  help: string;
  required: boolean;
  default: Value;
  /** Value to label. */
  choices: Record<string, string>;
  minimum: number | null;
  maximum: number | null;
  advanced: boolean;
  per_pass: boolean;
  /** The settings of each row, for the kind `rows`. */
  columns: Field[];
  /** The setting that holds a list: this one names a column of it, or is a condition on each item of it. */
  of: string;
  /** It counts only while each named setting has one of these values. */
  shown_when?: Record<string, (string | boolean)[]>;
}

/** Its texts are English: show them through `t`. */
export interface NodeType {
  type: string;
  title: string;
  help: string;
  family: Family;
  icon: string;
  summary: string;
  fields: Field[];
  one_of: string[];
  /** Port to label, without `error`. */
  ports: Record<string, string>;
  /** For a port, the settings of which one must be given for a step ever to leave by it. */
  port_needs?: Record<string, string[]>;
  outputs: Record<string, string>;
  container: boolean;
  outside: boolean;
  only_reads?: boolean;
  timeout: number;
  chinese?: Record<string, string>;
}

export type NodeTypes = Record<string, NodeType>;

let loadedTypes: NodeTypes | undefined;

/** For wording, which is done far from any component. The types never change while a page is open. */
export const loadedType = (type: string) => loadedTypes?.[type];

/** A query whose `data` is the node types by `type`. */
export const nodeTypesQuery = queryOptions({
  queryKey: ["node-types"],
  queryFn: async (): Promise<NodeTypes> => {
    const { results } = await api.get<{ results: NodeType[] }>("node-types/");
    results.forEach((nodeType) => addChinese(nodeType.chinese ?? {}));
    // Without a prototype: a draft may name any type, "constructor" too.
    loadedTypes = Object.setPrototypeOf(Object.fromEntries(results.map((nodeType) => [nodeType.type, nodeType])), null);
    return loadedTypes!;
  },
  staleTime: Infinity,
});

export const useNodeTypes = () => useQuery(nodeTypesQuery);

export function declaredInputs(document: FlowDocument): DeclaredInput[] {
  const inputs = document.nodes.find((node) => node.type === "start")?.config?.inputs;
  return Array.isArray(inputs) ? (inputs as DeclaredInput[]) : [];
}

/** The values that a node's settings tell it to gather, such as those that a model is to find. Its output has them. */
export function gatheredBy(
  node: FlowNode | undefined,
  type: NodeType | undefined,
  of: "inputs" | "fields" = "inputs",
): DeclaredInput[] {
  const field = type?.fields.find(({ kind }) => kind === of);
  const entries = field && node?.config?.[field.name];
  return Array.isArray(entries) ? (entries as DeclaredInput[]).filter((entry) => typeof entry?.name === "string") : [];
}
