/** Node types and small flows for tests. */
import type { FlowDocument, FlowNode, NodeType, NodeTypes } from "../api/flow";

const declare = (type: string, details: Partial<NodeType> = {}): NodeType => ({
  type,
  title: type,
  help: "",
  family: "logic",
  icon: "",
  summary: "",
  fields: [],
  one_of: [],
  ports: { out: "next" },
  outputs: {},
  container: false,
  outside: false,
  timeout: 30,
  ...details,
});

export const TYPES: NodeTypes = {
  start: declare("start"),
  set: declare("set"),
  ask: declare("ask", { ports: { yes: "yes", no: "no" } }),
  loop: declare("loop", { container: true }),
  end: declare("end", { ports: {} }),
};

/** `flow("start > a; a > b if x; a:error > end", { b: { parent: "loop" } })`. A node is a `set` unless its id is a type. */
export function flow(wires: string, details: Record<string, Partial<FlowNode>> = {}): FlowDocument {
  const edges = [...wires.matchAll(/(\w+)(?::(\w+))? > (\w+)(?: if ([^;]+))?/g)].map(([, from, port, to, when]) => ({
    id: `${from}-${to}`,
    from: from!,
    to: to!,
    ...(port && { port }),
    ...(when && { when }),
  }));
  const ids = new Set([...edges.flatMap(({ from, to }) => [from, to]), ...Object.keys(details)]);
  return { name: "Test", nodes: [...ids].map((id) => ({ id, type: id in TYPES ? id : "set", ...details[id] })), edges };
}

/** The edges, as `flow` takes them. */
export const wiresOf = ({ edges }: FlowDocument) =>
  edges
    .map(({ from, port, to, when }) => `${from}${port ? `:${port}` : ""} > ${to}${when ? ` if ${when}` : ""}`)
    .join("; ");

export const nodes = (...ids: string[]) => ids.map((id) => ({ kind: "node" as const, id }));
