import { useMemo } from "react";
import {
  useNodeTypes,
  type FlowDocument,
  type FlowEdge,
  type FlowNode,
  type NodeType,
  type NodeTypes,
} from "../api/flow";
import { titleOf } from "../canvas/scene/wording";

/** Looks up the parts of a flow by the ids that a log uses. */
export interface Names {
  document: FlowDocument;
  node: (id: string) => string;
  spec: (id: string) => FlowNode | undefined;
  type: (id: string) => NodeType | undefined;
  edge: (id: string) => FlowEdge | undefined;
}

export function namesOf(document: FlowDocument, nodeTypes: NodeTypes = {}): Names {
  const nodes = new Map(document.nodes.map((node) => [node.id, node]));
  const edges = new Map(document.edges.map((edge) => [edge.id, edge]));
  return {
    document,
    node: (id) => (nodes.has(id) ? titleOf(nodes.get(id)!, nodeTypes) : id),
    spec: (id) => nodes.get(id),
    type: (id) => nodeTypes[nodes.get(id)?.type ?? ""],
    edge: (id) => edges.get(id),
  };
}

export function useNames(document: FlowDocument): Names {
  const { data: nodeTypes } = useNodeTypes();
  return useMemo(() => namesOf(document, nodeTypes), [document, nodeTypes]);
}
