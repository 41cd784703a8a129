import { useMemo } from "react";
import { useNodeTypes, type FlowDocument, type FlowEdge, type NodeType } from "../api/flow";
import { titleOf } from "../canvas/scene/wording";

/** Looks up the parts of a flow by the ids that a log uses. */
export interface Names {
  document: FlowDocument;
  node: (id: string) => string;
  type: (id: string) => NodeType | undefined;
  edge: (id: string) => FlowEdge | undefined;
}

export function useNames(document: FlowDocument): Names {
  const { data: nodeTypes } = useNodeTypes();
  return useMemo(() => {
    const nodes = new Map(document.nodes.map((node) => [node.id, node]));
    const edges = new Map(document.edges.map((edge) => [edge.id, edge]));
    const type = (id: string) => nodeTypes?.[nodes.get(id)?.type ?? ""];
    const node = (id: string) => (nodes.has(id) ? titleOf(nodes.get(id)!, nodeTypes ?? {}) : id);
    return { document, type, node, edge: (id) => edges.get(id) };
  }, [document, nodeTypes]);
}
