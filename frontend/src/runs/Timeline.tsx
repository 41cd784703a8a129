import { useMemo } from "react";
import type { FlowDocument } from "../api/flow";
import { t } from "../i18n";
import { useNames } from "./names";
import type { Playback } from "./playback/usePlayback";
import { buildAxis } from "./timeline/axis";
import { Bars } from "./timeline/Bars";
import { handleReplayKey } from "./timeline/keys";
import { Scrubber } from "./timeline/Scrubber";
import { Transport } from "./timeline/Transport";
import "./timeline/timeline.css";

/** The dock below the canvas: the controls of the replay, and a bar a step on a time axis. */
export function Timeline({ playback, document }: { playback: Playback; document: FlowDocument }) {
  const names = useNames(document);
  const { frames, end } = playback.film;
  const axis = useMemo(
    () =>
      buildAxis(
        frames.map((frame) => frame.at),
        !end,
      ),
    [frames, end],
  );
  return (
    <section
      className="timeline"
      aria-label={t("Timeline")}
      onKeyDown={(event) => handleReplayKey(event.nativeEvent, playback.dispatch)}
    >
      <Transport playback={playback} names={names} />
      <Scrubber playback={playback} axis={axis} />
      {frames.length > 0 ? <Bars playback={playback} axis={axis} names={names} /> : <div className="timeline-bars" />}
    </section>
  );
}
