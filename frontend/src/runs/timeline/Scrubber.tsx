import { t } from "../../i18n";
import { formatClock, formatDuration } from "../../i18n/format";
import type { Playback } from "../playback/usePlayback";
import { frameAt, type Axis } from "./axis";
import { positionText } from "./Transport";

export const percent = (share: number) => `${share * 100}%`;

export function Scrubber({ playback, axis }: { playback: Playback; axis: Axis }) {
  const { film, frame, dispatch } = playback;
  const [first, shown, last] = [film.frames[0], film.frames[frame - 1], film.frames.at(-1)];
  const place = axis.places[frame]!;
  return (
    <div className="timeline-row scrubber">
      <small className="timeline-name">
        {first && t("Began at {time}", { time: formatClock(first.at, "medium") })}
      </small>
      <div className="timeline-track">
        <span className="scrubber-played" style={{ width: percent(place) }} />
        {first && shown && shown.at > first.at && (
          <span className="scrubber-time" style={{ left: percent(place), translate: percent(-place) }}>
            +{formatDuration(shown.at - first.at)}
          </span>
        )}
        <input
          type="range"
          min={0}
          max={1}
          step="any"
          value={place}
          aria-label={t("Position in the run")}
          aria-valuetext={positionText(playback)}
          onChange={(event) => dispatch({ type: "seek", frame: frameAt(axis, event.target.valueAsNumber) })}
        />
      </div>
      <small className="timeline-took">{first && last && film.end && formatDuration(last.at - first.at)}</small>
    </div>
  );
}
