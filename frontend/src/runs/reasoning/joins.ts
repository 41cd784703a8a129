/** The joins that wait at one frame, and what for. */
import type { FlowEdge } from "../../api/flow";
import { groupBy } from "../../document/groupBy";
import type { Names } from "../names";
import { isUnderWay, type Film, type Step } from "../playback/film";
import { alwaysPassed, edgesInto, leadingTo } from "./graph";
import { arrivalsAt } from "./lineage";

/** One edge into a waiting join. */
export interface Approach {
  edge: FlowEdge;
  /** The step whose branch has arrived by it. */
  arrived?: Step;
  /** Without an arrival: the nodes where a branch that can still come by it stands. */
  awaited: string[];
}

export interface WaitingJoin {
  node: string;
  approaches: Approach[];
}

/** Among the steps on show, and so in one pass of each loop. */
export function waitingJoins(film: Film, frame: number, shown: Step[], names: Names): WaitingJoin[] {
  const { document } = names;
  const onShow = new Set(shown.map(({ seq }) => seq));
  const arrivals = groupBy(
    arrivalsAt(film, frame).filter(({ from, edge }) => onShow.has(from.seq) && names.edge(edge)),
    ({ edge }) => names.edge(edge)!.to,
  );
  const live = [...new Set([...shown.filter(isUnderWay).map(({ node }) => node), ...arrivals.keys()])];

  return [...arrivals].flatMap(([node, here]) => {
    const edges = edgesInto(document, node);
    const join = names.spec(node)?.join;
    if (edges.length < 2 || join === "each" || join === "first") return [];
    const barred = alwaysPassed(document, node);
    const approaches = edges.map((edge): Approach => {
      const arrived = here.find((arrival) => arrival.edge === edge.id)?.from;
      if (arrived) return { edge, arrived, awaited: [] };
      const feeders = leadingTo(document, edge.from, barred);
      return { edge, awaited: live.filter((id) => feeders.has(id)) };
    });
    return approaches.some(({ awaited }) => awaited.length > 0) ? [{ node, approaches }] : [];
  });
}

export const awaitedBy = ({ approaches }: WaitingJoin) => [...new Set(approaches.flatMap(({ awaited }) => awaited))];
