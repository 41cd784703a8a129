/** A link to one node, edge or setting of a draft. */

export interface Spot {
  kind: "node" | "edge";
  id: string;
  /** One of a node's settings. */
  field?: string;
}

export function spotLink(flowId: number, { kind, id, field }: Spot): string {
  return `/flows/${flowId}?${new URLSearchParams({ [kind]: id, ...(field && { field }) })}`;
}

export function readSpot(search: string): Spot | undefined {
  const params = new URLSearchParams(search);
  const kind = (["node", "edge"] as const).find((each) => params.has(each));
  return kind && { kind, id: params.get(kind)!, field: params.get("field") ?? undefined };
}
