import { useMemo } from "react";
import { t } from "../../i18n";
import type { Names } from "../names";
import type { States } from "../playback/picture";
import type { Playback } from "../playback/usePlayback";
import { waitingJoins, type WaitingJoin } from "./joins";

export function useWaitingJoins({ film, frame, shown }: Playback, names: Names): WaitingJoin[] {
  return useMemo(() => waitingJoins(film, frame, shown, names), [film, frame, shown, names]);
}

/** The picture's node states, and the joins that wait, which have no step in the log until they run. */
export function useNodeStates(playback: Playback, names: Names): States {
  const joins = useWaitingJoins(playback, names);
  const { nodeStates } = playback;
  return useMemo(() => {
    const waiting = joins.map(({ node, approaches }) => {
      const arrived = approaches.filter((approach) => approach.arrived).length;
      const total = arrived + approaches.filter(({ awaited }) => awaited.length > 0).length;
      return [node, { state: "waiting", badge: t("{arrived} of {total} arrived", { arrived, total }) }];
    });
    return { ...nodeStates, ...Object.fromEntries(waiting) };
  }, [nodeStates, joins]);
}
