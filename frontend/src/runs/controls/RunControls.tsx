import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Ban, FastForward, Pause, Play, RotateCw, StepForward } from "lucide-react";
import { useState } from "react";
import { useLocation } from "wouter";
import { api, can } from "../../api/client";
import { t } from "../../i18n";
import { Button, ConfirmDialog, toastError } from "../../kit";
import { canBeRetried, isOver, runLink, type Run } from "../api";
import type { Playback } from "../playback/usePlayback";
import { RetryDialog } from "./RetryDialog";

type Signal = "pause" | "resume" | "step" | "cancel" | "skip-waits";

interface Props {
  playback: Playback;
  run: Run;
  onRetried?: (run: Run) => void;
}

export function RunControls({ playback, run, onRetried }: Props) {
  if (!can("run")) return null;
  if (!isOver(run)) return <LiveControls playback={playback} run={run} />;
  return canBeRetried(run) && <RetryControl run={run} onRetried={onRetried} />;
}

function LiveControls({ playback: { film, dispatch }, run }: Props) {
  const queries = useQueryClient();
  const [asking, setAsking] = useState(false);
  const send = useMutation({
    mutationFn: (signal: Signal) => api.post(`runs/${run.id}/${signal}/`),
    onError: toastError,
    onSettled: () => queries.invalidateQueries({ queryKey: ["runs"] }),
  });
  const paused = run.status === "paused";
  function goOn(signal: "resume" | "step") {
    if (run.test) dispatch({ type: "last" });
    send.mutate(signal);
  }
  return (
    <div className="run-controls">
      {run.test && film.steps.some((step) => step.status === "waiting" && step.asks !== "approval") && (
        <Button icon={FastForward} data-sends onClick={() => send.mutate("skip-waits")}>
          {t("Skip waits")}
        </Button>
      )}
      {paused ? (
        <Button variant="primary" icon={Play} data-sends onClick={() => goOn("resume")}>
          {run.test ? t("Continue") : t("Resume")}
        </Button>
      ) : (
        <Button icon={Pause} data-sends onClick={() => send.mutate("pause")}>
          {t("Pause run")}
        </Button>
      )}
      {/* Not `disabled`, which would take the focus off it between steps. */}
      {run.test && can("edit") && (paused || send.variables === "step") && (
        <Button icon={StepForward} aria-disabled={!paused} onClick={() => paused && !send.isPending && goOn("step")}>
          {t("One step")}
        </Button>
      )}
      <Button icon={Ban} onClick={() => setAsking(true)}>
        {t("Cancel run")}
      </Button>
      {asking && (
        <ConfirmDialog
          title={t("Cancel this run?")}
          description={t("Steps under way and the runs that it started are stopped. What was already done stays done.")}
          action={t("Cancel run")}
          closeLabel={t("Let it go on")}
          mutation={{
            isPending: send.isPending,
            mutate: () => send.mutate("cancel", { onSettled: () => setAsking(false) }),
          }}
          onClose={() => setAsking(false)}
        />
      )}
    </div>
  );
}

function RetryControl({ run, onRetried }: Omit<Props, "playback">) {
  const [, navigate] = useLocation();
  const [open, setOpen] = useState(false);
  return (
    <div className="run-controls">
      <Button variant="primary" icon={RotateCw} onClick={() => setOpen(true)}>
        {run.unknown.length > 0
          ? t("Settle and retry")
          : run.status === "succeeded"
            ? t("Retry the failed items")
            : t("Retry")}
      </Button>
      {open && (
        <RetryDialog
          run={run}
          onClose={() => setOpen(false)}
          onRetried={onRetried ?? (({ id }) => navigate(runLink(id)))}
        />
      )}
    </div>
  );
}
