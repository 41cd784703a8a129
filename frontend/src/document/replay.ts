/** Undo takes back my change only, even if someone else's has been merged in since. */
import type { FlowDocument } from "../api/flow";
import { isObject } from "../api/json";
import { equal } from "./equal";

type Fields = Record<string, unknown>;
type Identified = { id: string };

const MERGED_BY_KEY = ["config", "settings"];

function replayKeys<T extends object>(from: T, to: T, onto: T, nested = MERGED_BY_KEY): T {
  const result = { ...onto } as Fields;
  for (const key of Object.keys({ ...from, ...to })) {
    const [was, wanted, now] = [from, to, onto].map((side) => (side as Fields)[key]);
    if (equal(was, wanted)) continue;
    if (nested.includes(key) && isObject(now) && !equal(was, now))
      result[key] = replayKeys(was ?? {}, wanted ?? {}, now, []);
    else if (wanted === undefined) delete result[key];
    else result[key] = wanted;
  }
  return result as T;
}

function replayList<P extends Identified>(
  from: readonly P[] = [],
  to: readonly P[] = [],
  onto: readonly P[] = [],
): P[] {
  const byId = (list: readonly P[]) => new Map(list.map((part) => [part.id, part]));
  const [was, wanted, now] = [byId(from), byId(to), byId(onto)];
  const shared = (list: readonly P[]) =>
    list.map(({ id }) => id).filter((id) => was.has(id) && wanted.has(id) && now.has(id));

  // The parts that all three have fill the same places, in the new order if the change was to their order.
  const order = (equal(shared(from), shared(to)) ? shared(onto) : shared(to)).values();
  const result = onto.flatMap((part) => {
    if (!was.has(part.id)) return part;
    if (!wanted.has(part.id)) return [];
    const id = order.next().value ?? part.id;
    return replayKeys(was.get(id)!, wanted.get(id)!, now.get(id)!);
  });
  to.forEach((part, at) => {
    if (was.has(part.id) || now.has(part.id)) return;
    result.splice(result.findIndex(({ id }) => id === to[at - 1]?.id) + 1, 0, part);
  });
  return result;
}

/** Without edges to, or places in, nodes that are gone. */
export function withoutLooseEnds(document: FlowDocument): FlowDocument {
  const ids = new Set(document.nodes.map((node) => node.id));
  return {
    ...document,
    nodes: document.nodes.map((node) => {
      const { parent, ...freed } = node;
      return parent && !ids.has(parent) ? freed : node;
    }),
    edges: document.edges.filter((edge) => ids.has(edge.from) && ids.has(edge.to)),
  };
}

/** Does to `onto` what turned `from` into `to`. */
export function replay(from: FlowDocument, to: FlowDocument, onto: FlowDocument): FlowDocument {
  if (onto === from) return to;
  const notes = replayList(from.notes, to.notes, onto.notes);
  return withoutLooseEnds({
    ...replayKeys(from, to, onto),
    nodes: replayList(from.nodes, to.nodes, onto.nodes),
    edges: replayList(from.edges, to.edges, onto.edges),
    ...((notes.length > 0 || to.notes) && { notes }),
  });
}
