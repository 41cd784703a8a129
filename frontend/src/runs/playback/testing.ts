/** Short ways to write the logs and flows of tests. An edge's id is "from-to". */
import type { FlowNode, NodeTypes } from "../../api/flow";
import { namesOf, type Names } from "../names";
import type { Entry } from "./entries";
import { EMPTY_FILM, extend } from "./film";

export const END = { kind: "end", status: "succeeded" };

export const numbered = (entries: object[]) =>
  entries.map((entry, index) => ({ n: index + 1, at: index * 7, ...entry }) as Entry);
export const step = (seq: number, status: string, more: object = {}) => ({ kind: "step", seq, status, ...more });
export const pass = (scope: number, status: string, more: object = {}) => ({ kind: "pass", scope, status, ...more });
export const took = (...ids: string[]) => ids.map((id) => ({ id, taken: true }));
export const filmOf = (...entries: object[]) => extend(EMPTY_FILM, numbered(entries));

/** A step that succeeds at once, having come from the nodes `from` and gone on to the nodes `to`. */
export function ran(seq: number, node: string, from: string[], to: string[], more: object = {}) {
  const via = from.length > 0 ? { via: from.map((source) => `${source}-${node}`) } : {};
  return step(seq, "succeeded", { node, ...via, edges: took(...to.map((target) => `${node}-${target}`)), ...more });
}

const TYPES = {
  set: { title: "Set values", fields: [{ name: "values", kind: "variables" }] },
  approval: { title: "Approval", family: "people", fields: [], ports: { approved: "approved" } },
  http: { title: "Web request", outside: true, fields: [{ name: "url", kind: "url" }] },
} as unknown as NodeTypes;

/** `flowOf("start-a a-b", { b: { join: "all" } })` */
export function flowOf(wiring: string, settings: Record<string, Partial<FlowNode>> = {}): Names {
  const edges = wiring.split(" ").map((id) => ({ id, from: id.split("-")[0]!, to: id.split("-")[1]! }));
  const ids = new Set([...edges.flatMap(({ from, to }) => [from, to]), ...Object.keys(settings)]);
  const nodes = [...ids].map((id) => ({ id, name: id, type: id === "start" ? "start" : "set", ...settings[id] }));
  return namesOf({ name: "Flow", nodes, edges }, TYPES);
}
