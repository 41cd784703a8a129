/** Node types and flows for the tests of this folder. */
import type { Field, FieldKind, FlowDocument, FlowNode, NodeType, NodeTypes } from "../api/flow";

const field = (name: string, kind: FieldKind, more: Partial<Field> = {}) =>
  ({ name, kind, default: null, choices: {}, ...more }) as Field;

const nodeType = (type: string, more: Partial<NodeType>) =>
  [type, { type, title: type, summary: "", fields: [], one_of: [], outputs: {}, ...more } as NodeType] as const;

export const NODE_TYPES: NodeTypes = Object.fromEntries([
  nodeType("start", {}),
  nodeType("set", { summary: "{values}", fields: [field("values", "variables")] }),
  nodeType("for_each", { container: true, summary: "{items}", fields: [field("items", "expression")] }),
  nodeType("repeat", { container: true }),
  nodeType("wait", { summary: "{seconds}", fields: [field("seconds", "duration")], one_of: ["seconds"] }),
  nodeType("http", {
    summary: "{method} {url}",
    fields: [
      field("method", "choice", { default: "GET" }),
      field("url", "url", { required: true }),
      field("body", "value"),
    ],
    outputs: { status: "Status", body: "Body" },
  }),
]);

/** Each edge is "from to" or "from to port". */
export function flowOf(nodes: FlowNode[], ...edges: string[]): FlowDocument {
  const inputs = [{ name: "amount", type: "number", label: "Refund amount" }];
  return {
    name: "Refunds",
    nodes: [{ id: "start", type: "start", config: { inputs } }, ...nodes],
    edges: edges.map((id) => {
      const [from = "", to = "", port] = id.split(" ");
      return { id, from, to, port };
    }),
  };
}
