import { ChevronLeft, ChevronRight } from "lucide-react";
import { t } from "../../i18n";
import { IconButton } from "../../kit";
import type { Step } from "../playback/film";
import type { Playback } from "../playback/usePlayback";

/** Above a step whose node ran more than once in its scope, as in a cycle: the way to the other visits. */
export function VisitPicker({ playback: { film, dispatch }, step }: { playback: Playback; step: Step }) {
  const visits = film.steps.filter(({ node, scope }) => node === step.node && scope === step.scope);
  if (visits.length < 2) return null;
  const index = visits.findIndex(({ seq }) => seq === step.seq);
  const goTo = (offset: number) => ({
    disabled: !visits[index + offset],
    onClick: () => dispatch({ type: "show", seq: visits[index + offset]!.seq }),
  });
  return (
    <div className="pass-picker">
      <div className="row">
        <span>{t("Visit {number} of {total}", { number: index + 1, total: visits.length })}</span>
        <IconButton className="push" size="small" icon={ChevronLeft} label={t("Previous visit")} {...goTo(-1)} />
        <IconButton size="small" icon={ChevronRight} label={t("Next visit")} {...goTo(1)} />
      </div>
    </div>
  );
}
