/** A link to one node, edge or setting of a draft. */

export interface Spot {
  kind: "node" | "edge";
  id: string;
  /** One of a node's settings. */
  field?: string;
}

/** With `run`, formulas are previewed with that run's values instead of the last one's. */
export function spotLink(flowId: number, { kind, id, field }: Spot, run?: number): string {
  const params = new URLSearchParams({ [kind]: id, ...(field && { field }), ...(run && { run: String(run) }) });
  return `/flows/${flowId}?${params}`;
}

export function readSpot(search: string): Spot | undefined {
  const params = new URLSearchParams(search);
  const kind = (["node", "edge"] as const).find((each) => params.has(each));
  return kind && { kind, id: params.get(kind)!, field: params.get("field") ?? undefined };
}

/** Where a test run parts from an earlier run. Without `run`, that is the flow's latest. */
export interface Again {
  node: string;
  run?: number;
  seq?: number;
}

export function againLink(flowId: number, { node, run, seq }: Again): string {
  return `${spotLink(flowId, { kind: "node", id: node })}&again=${run}&step=${seq}`;
}

export function readAgain(search: string): Again | undefined {
  const params = new URLSearchParams(search);
  const [node, run] = [params.get("node"), Number(params.get("again"))];
  return node && run ? { node, run, seq: Number(params.get("step")) || undefined } : undefined;
}
