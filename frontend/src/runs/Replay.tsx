import { useEffect, useRef, useState } from "react";
import type { FlowDocument } from "../api/flow";
import { FlowView, type Selected } from "../canvas/FlowView";
import { t } from "../i18n";
import { runLink } from "./api";
import { useNames } from "./names";
import { failingStep, isUnderWay } from "./playback/film";
import type { Playback } from "./playback/usePlayback";
import { useNodeStates } from "./reasoning/useJoins";
import { inspectedStep, RunPanel } from "./RunPanel";
import { Timeline } from "./Timeline";
import { handleReplayKey } from "./timeline/keys";

/** Browsers refuse a page that rewrites its address many times a second, as scrubbing would. */
const BETWEEN_ADDRESSES_MS = 120;

interface Props {
  runId: number;
  playback: Playback;
  document: FlowDocument;
}

/** The canvas, the timeline and the inspector of a run's page. */
export function Replay({ runId, playback, document }: Props) {
  const [selected, setSelected] = useState<Selected | null>(null);
  const step = inspectedStep(playback, selected, document);
  const nodeStates = useNodeStates(playback, useNames(document));
  useAddress(runLink(runId, playback.playing && !selected ? null : step?.seq));

  const { dispatch } = playback;
  useEffect(() => {
    const listener = (event: KeyboardEvent) => handleReplayKey(event, dispatch);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, [dispatch]);

  return (
    <>
      <div className="run-canvas">
        <FlowView
          document={document}
          nodeStates={nodeStates}
          edgeStates={playback.edgeStates}
          selected={selected ?? (step ? { kind: "node", id: step.node } : null)}
          onSelect={setSelected}
          focus={selected ? undefined : (step ?? standsAt(playback))?.node}
        />
        <ul className="row float run-legend" aria-label={t("How edges are drawn")}>
          <li data-line="taken">{t("Taken")}</li>
          <li data-line="not-taken">{t("Not taken")}</li>
          <li>{t("Not reached")}</li>
        </ul>
      </div>
      <Timeline playback={playback} document={document} />
      <aside aria-label={t("Inspector")}>
        <RunPanel playback={playback} document={document} selected={selected} onSelect={setSelected} />
      </aside>
    </>
  );
}

/** Where the run failed or waits, which in a long flow would be out of sight. */
const standsAt = ({ film }: Playback) => failingStep(film) ?? film.steps.findLast(isUnderWay);

function useAddress(address: string): void {
  const writtenAt = useRef(0);
  useEffect(() => {
    const write = () => {
      writtenAt.current = Date.now();
      // While the next page's code is fetched, this one lives on under that page's address.
      if (location.pathname === address.split("?")[0]) history.replaceState(null, "", address);
    };
    const timer = setTimeout(write, Math.max(writtenAt.current + BETWEEN_ADDRESSES_MS - Date.now(), 0));
    return () => clearTimeout(timer);
  }, [address]);
}
