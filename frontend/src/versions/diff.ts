/** What differs between two documents of one flow. */
import type { FlowDocument, FlowEdge, FlowNode, Note } from "../api/flow";
import { stringifyJson } from "../api/json";
import { groupBy } from "../document/groupBy";

export type State = "added" | "removed" | "changed";

export interface Difference<T> {
  id: string;
  state: State;
  before?: T;
  after?: T;
}

export interface Diff {
  /** Of `name` and `description`, those that differ. */
  heading: string[];
  settings: string[];
  nodes: Difference<FlowNode>[];
  edges: Difference<Tried>[];
  notes: Difference<Note>[];
  /** Nodes and notes that lie elsewhere on the canvas. That changes no run. */
  moved: number;
}

/** `turn` is a condition's place among its node's conditions, given only if their order changed. */
export type Tried = FlowEdge & { turn?: number };

/** A version leaves out what a draft may spell out. */
const DEFAULTS = { route: "first", repeatable: false, disabled: false };
const SETTINGS_DEFAULTS = { max_visits: 100, max_steps: 200_000, timeout: 21_600 };

const isSame = (a: unknown, b: unknown) => stringifyJson(a ?? "") === stringifyJson(b ?? "");

/** The keys whose values differ. Empty and absent are the same. */
export function changedKeys(before: object = {}, after: object = {}, defaults: Record<string, unknown> = {}): string[] {
  const [was, is] = [new Map(Object.entries(before ?? {})), new Map(Object.entries(after ?? {}))];
  const usual = new Map(Object.entries(defaults));
  const keys = [...new Set([...is.keys(), ...was.keys()])];
  return keys.filter((key) => !isSame(was.get(key) ?? usual.get(key), is.get(key) ?? usual.get(key)));
}

/** The keys of a part that differ in meaning. `config` and `retry` are compared key by key. */
export function changedKeysOfPart<T extends object>(before: T, after: T): (keyof T & string)[] {
  const [was, is] = [before, after] as Partial<FlowNode>[];
  return changedKeys(before, after, DEFAULTS).filter((key) => {
    if (key === "config" || key === "retry" || key === "breaker") {
      return changedKeys(was?.[key], is?.[key], key === "retry" ? { wait: 1 } : {}).length > 0;
    }
    return key !== "position";
  }) as (keyof T & string)[];
}

export function diff(before: FlowDocument, after: FlowDocument): Diff {
  const [triedBefore, triedAfter] = withTurns(before.edges, after.edges);
  return {
    heading: changedKeys(before, after).filter((key) => key === "name" || key === "description"),
    settings: changedKeys(before.settings, after.settings, SETTINGS_DEFAULTS),
    nodes: differences(before.nodes, after.nodes),
    edges: differences(triedBefore, triedAfter),
    notes: differences(before.notes ?? [], after.notes ?? []),
    moved: moved(before.nodes, after.nodes) + moved(before.notes ?? [], after.notes ?? []),
  };
}

const byId = <T extends { id: string }>(parts: readonly T[]) => new Map(parts.map((part) => [part.id, part]));

function differences<T extends { id: string }>(older: readonly T[], newer: readonly T[]): Difference<T>[] {
  const [was, is] = [byId(older), byId(newer)];
  return [...new Set([...is.keys(), ...was.keys()])].flatMap((id): Difference<T>[] => {
    const [before, after] = [was.get(id), is.get(id)];
    if (!before || !after) return [{ id, state: after ? "added" : "removed", before, after }];
    return changedKeysOfPart(before, after).length ? [{ id, state: "changed", before, after }] : [];
  });
}

function moved(older: readonly (FlowNode | Note)[], newer: readonly (FlowNode | Note)[]): number {
  const was = byId(older);
  return newer.filter(({ id, position }) => was.has(id) && changedKeys(was.get(id)?.position, position).length).length;
}

/** A condition that only moved down because another was added above it has not changed. */
function withTurns(older: readonly FlowEdge[], newer: readonly FlowEdge[]): [Tried[], Tried[]] {
  const conditions = (edges: readonly FlowEdge[]) =>
    groupBy(
      edges.filter((edge) => edge.when),
      (edge) => edge.from,
    );
  const [was, is] = [conditions(older), conditions(newer)];
  const reordered = new Set<string>();
  for (const [node, now] of is) {
    const [then, still] = [byId(was.get(node) ?? []), byId(now)];
    const order = [...then.keys()].filter((id) => still.has(id));
    now.filter(({ id }) => then.has(id)).forEach(({ id }, place) => id === order[place] || reordered.add(id));
  }
  const numbered = (edges: readonly FlowEdge[], turns: typeof was) =>
    edges.map((edge) => (reordered.has(edge.id) ? { ...edge, turn: turns.get(edge.from)!.indexOf(edge) + 1 } : edge));
  return [numbered(older, was), numbered(newer, is)];
}
