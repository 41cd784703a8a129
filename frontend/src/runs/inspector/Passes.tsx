import { ChevronLeft, ChevronRight, CircleX } from "lucide-react";
import { useMemo, useState } from "react";
import { failureSentence } from "../../fields/sentence";
import { plural, t } from "../../i18n";
import { Button, IconButton, Input, StatusIcon } from "../../kit";
import type { Names } from "../names";
import { passesOf, stepInPass, type Pass, type Step } from "../playback/film";
import { isFields } from "../playback/entries";
import type { Playback } from "../playback/usePlayback";
import { Pager } from "../values/Pager";
import { Section } from "../values/ValueSection";
import { Cell, PAGE_SIZE } from "../values/ValueView";
import { inWords } from "../values/words";
import { checksInWords } from "./verdicts";

interface Props {
  playback: Playback;
  step: Step;
  names: Names;
}

function showPass({ film, dispatch }: Playback, pass: Pass, node?: string): void {
  dispatch({ type: "show", seq: stepInPass(film, pass.scope, node)?.seq ?? pass.loop });
}

/** Above a step inside a loop: which pass this is, and the way to the others. */
export function PassPicker({ playback, pass, step, names }: Props & { pass: Pass }) {
  const { film, dispatch } = playback;
  const passes = useMemo(() => passesOf(film, pass.loop), [film, pass.loop]);
  const [typed, setTyped] = useState<string | null>(null);
  const loopName = names.node(film.steps[pass.loop - 1]!.node);
  const failed = passes.filter(({ status }) => status === "failed");
  const nextFailed = failed.find(({ index }) => index > pass.index) ?? failed[0];
  const goTo = (other: Pass | undefined) => other && showPass(playback, other, step.node);
  return (
    <div className="pass-picker" role="group" aria-label={loopName}>
      <div className="row">
        <button className="text-button truncate" onClick={() => dispatch({ type: "show", seq: pass.loop })}>
          {loopName}
        </button>
        <IconButton
          className="push"
          size="small"
          icon={ChevronLeft}
          label={t("Previous pass")}
          disabled={pass.index === 0}
          onClick={() => goTo(passes[pass.index - 1])}
        />
        <Input
          aria-label={t("Pass")}
          inputMode="numeric"
          value={typed ?? pass.index + 1}
          onChange={({ target }) => {
            setTyped(target.value);
            goTo(passes[Number(target.value) - 1]);
          }}
          onBlur={() => setTyped(null)}
        />
        <small>/ {passes.length}</small>
        <IconButton
          size="small"
          icon={ChevronRight}
          label={t("Next pass")}
          disabled={pass.index === passes.length - 1}
          onClick={() => goTo(passes[pass.index + 1])}
        />
      </div>
      {pass.item !== undefined && (
        <dl className="value-rows">
          <div>
            <dt>{t("Item")}</dt>
            <dd>
              <Cell value={pass.item} eager />
            </dd>
          </div>
        </dl>
      )}
      {nextFailed && nextFailed !== pass && (
        <Button size="small" icon={CircleX} onClick={() => goTo(nextFailed)}>
          {plural(failed.length, "Go to the failed pass", "Go to the next of {count} failed passes")}
        </Button>
      )}
    </div>
  );
}

/** On a loop's own step: all its passes. */
export function LoopPasses({ playback, step, names }: Props) {
  const { film } = playback;
  const passes = useMemo(() => passesOf(film, step.seq), [film, step.seq]);
  const [onlyFailed, setOnlyFailed] = useState(false);
  const failed = passes.filter(({ status }) => status === "failed");
  const succeeded = passes.filter(({ status }) => status === "succeeded").length;
  const filter = failed.length > 0 && (
    <Button size="small" variant="quiet" aria-pressed={onlyFailed} onClick={() => setOnlyFailed(!onlyFailed)}>
      {t("Only failed")}
    </Button>
  );
  const counts = { succeeded, failed: failed.length, total: step.passes ?? passes.length };
  return (
    <Section title={t("Passes")} tools={filter}>
      <h4>{t("{succeeded} succeeded, {failed} failed, {total} in all", counts)}</h4>
      <PassList key={String(onlyFailed)} playback={playback} passes={onlyFailed ? failed : passes} names={names} />
    </Section>
  );
}

/** A record is known by its first few fields. */
function itemInWords({ item }: Pass): string {
  if (item === undefined) return "";
  return (isFields(item) ? Object.values(item).slice(0, 3) : [item]).map(inWords).join(" · ");
}

export function PassList({ playback, passes, names }: Omit<Props, "step"> & { passes: Pass[] }) {
  const [offset, setOffset] = useState(0);
  if (passes.length === 0) return null;
  return (
    <div className="value-box">
      <ul className="pass-list">
        {passes.slice(offset, offset + PAGE_SIZE).map((pass) => (
          <li key={pass.scope}>
            <button onClick={() => showPass(playback, pass)}>
              <StatusIcon status={pass.status} />
              <span>{t("Pass {number}", { number: pass.index + 1 })}</span>
              <span className="truncate muted">{itemInWords(pass)}</span>
              {pass.error && <small>{failureSentence(pass.error, names.document)}</small>}
              {checksInWords(pass.checks, names).map((line, index) => (
                <small key={index}>{line}</small>
              ))}
            </button>
          </li>
        ))}
      </ul>
      <Pager offset={offset} size={PAGE_SIZE} total={passes.length} onChange={setOffset} />
    </div>
  );
}
