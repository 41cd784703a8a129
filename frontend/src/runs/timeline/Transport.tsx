import { Pause, Play, StepBack, StepForward, WifiOff } from "lucide-react";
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
        <IconButton
          icon={StepBack}
          label={t("Step back")}
          shortcut="←"
          disabled={frame <= 1}
          onClick={() => dispatch({ type: "back" })}
        />
        <IconButton
          className="transport-play"
          variant="primary"
          icon={playing ? Pause : Play}
          label={playing ? t("Pause the replay") : t("Play")}
          shortcut={t("Space")}
          onClick={() => dispatch({ type: "toggle" })}
        />
        <IconButton
          icon={StepForward}
          label={t("Step forward")}
          shortcut="→"
          disabled={frame >= film.frames.length}
          onClick={() => dispatch({ type: "forward" })}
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
