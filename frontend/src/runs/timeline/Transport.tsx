import { Pause, Play, StepBack, StepForward, WifiOff } from "lucide-react";
import { memo, type ComponentProps } from "react";
import { t } from "../../i18n";
import { Button, Chip, IconButton, Segmented } from "../../kit";
import type { Names } from "../names";
import { SPEEDS } from "../playback/player";
import type { Playback } from "../playback/usePlayback";

export function positionText({ current, film }: Playback): string {
  return current ? t("Step {seq} of {total}", { seq: current.seq, total: film.steps.length }) : t("No steps yet");
}

export function Transport({ playback, names }: { playback: Playback; names: Names }) {
  const { film, frame, playing, speed, current, dispatch } = playback;
  return (
    <div className="transport">
      <div className="row">
        <Move
          icon={StepBack}
          label={t("Step back")}
          shortcut="←"
          disabled={frame <= 1}
          move="back"
          dispatch={dispatch}
        />
        <Move
          className="transport-play"
          variant="primary"
          icon={playing ? Pause : Play}
          label={playing ? t("Pause the replay") : t("Play")}
          shortcut={t("Space")}
          move="toggle"
          dispatch={dispatch}
        />
        <Move
          icon={StepForward}
          label={t("Step forward")}
          shortcut="→"
          disabled={frame >= film.frames.length}
          move="forward"
          dispatch={dispatch}
        />
      </div>
      <p className="truncate" aria-live={playing ? "off" : "polite"}>
        <b>{positionText(playback)}</b> {current && <span className="muted">{names.node(current.node)}</span>}
      </p>
      <div className="row">
        <Liveness playback={playback} />
        <Segmented
          label={t("Speed")}
          value={String(speed)}
          options={SPEEDS.map((option) => ({ value: String(option), label: `${option}×` }))}
          onChange={(chosen) => dispatch({ type: "speed", speed: Number(chosen) })}
        />
      </div>
    </div>
  );
}

type MoveProps = ComponentProps<typeof IconButton> &
  Pick<Playback, "dispatch"> & { move: "back" | "toggle" | "forward" };

/** With its tooltip, a button is too much to draw again for each frame. */
const Move = memo(function Move({ move, dispatch, ...button }: MoveProps) {
  return <IconButton {...button} onClick={() => dispatch({ type: move })} />;
});

function Liveness({ playback: { film, loaded, connected, catchUpMs, dispatch } }: { playback: Playback }) {
  if (film.end || !loaded) return null;
  if (!connected)
    return (
      <Chip tone="warn" icon={WifiOff}>
        {t("Reconnecting…")}
      </Chip>
    );
  if (catchUpMs !== null) return <Chip tone="accent">{t("Live")}</Chip>;
  return (
    <Button size="small" onClick={() => dispatch({ type: "last" })}>
      {t("Back to live")}
    </Button>
  );
}
