import { skipToken, useQuery } from "@tanstack/react-query";
import { api } from "../../api/client";
import type { Flow, FlowDocument } from "../../api/flow";

export interface FlowVersion {
  flow: Flow;
  document: FlowDocument;
}

/** A flow with the document that names its parts: that `version`, or else the published one, or else the draft. */
export function useFlowVersion(flowId: number, version: string | null) {
  const load = async (): Promise<FlowVersion> => {
    const flow = await api.get<Flow>(`flows/${flowId}/`);
    const number = Number(version) || flow.published;
    const { document } = number
      ? await api.get<{ document: FlowDocument }>(`flows/${flowId}/versions/${number}/`)
      : flow;
    return { flow, document: { ...document, nodes: document.nodes ?? [], edges: document.edges ?? [] } };
  };
  return useQuery({
    queryKey: ["flow-version", flowId, version],
    queryFn: flowId ? load : skipToken,
    placeholderData: (earlier) => (earlier?.flow.id === flowId ? earlier : undefined),
    gcTime: 0, // It may be published again as soon as this page is left.
  });
}
