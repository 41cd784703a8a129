import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../api/client";
import type { DeclaredInput } from "../api/flow";
import type { ValueObject } from "../api/json";
import { t } from "../i18n";
import { ownZone, zonesToOffer } from "../i18n/format";
import { Checkbox, errorAt, Field, FormDialog, refusal, Select } from "../kit";
import { InputField, readAnswer } from "../runs/form/InputField";
import { writePasted } from "../runs/form/pasted";
import { useSave, type DialogProps, type ScheduleSettings } from "./api";
import { describe, fromCron, toCron } from "./recurrence";
import { RecurrenceFields } from "./RecurrenceFields";
import { clockIn, dayIn, zoneName } from "./wording";

const WORKING_MORNINGS = "0 9 * * 1-5";

export function ScheduleDialog({ inputs, ...dialog }: DialogProps<ScheduleSettings> & { inputs: DeclaredInput[] }) {
  const { initial } = dialog;
  const [recurrence, setRecurrence] = useState(() => fromCron(initial.cron ?? WORKING_MORNINGS));
  const [draft, setDraft] = useState({ zone: ownZone(), overlap: false, catch_up: true, ...initial });
  const [typed, setTyped] = useState(new Map<string, string>());
  const given = new Map(Object.entries(initial.input ?? {}));
  const textOf = ({ name }: DeclaredInput) => typed.get(name) ?? writePasted(given.get(name) ?? "");
  const cron = toCron(recurrence);
  const { zone } = draft;

  const next = useQuery({
    queryKey: ["next-times", cron, zone],
    queryFn: () => api.post<{ times: string[] }>("schedules/times/", { cron, zone }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const save = useSave(dialog, () => ({ ...draft, cron, input: readInput(inputs, textOf) }));
  const zones = zonesToOffer(initial.zone);

  return (
    <FormDialog wide title={dialog.id ? t("Schedule") : t("Add a schedule")} mutation={save} onClose={dialog.onClose}>
      <div className="schedule">
        <div className="stack">
          <RecurrenceFields
            recurrence={recurrence}
            change={(change) => setRecurrence({ ...recurrence, ...change })}
            cronFault={errorAt(next.error, "cron")}
          />
          <Field label={t("Time zone")}>
            <Select
              value={zone}
              options={zones.map((value) => ({ value, label: zoneName(value) }))}
              onChange={(chosen) => setDraft({ ...draft, zone: chosen })}
            />
          </Field>
          <div className="trigger-checks">
            <Checkbox
              label={t("Skip a time if the last run is still going")}
              checked={!draft.overlap}
              onChange={(skips) => setDraft({ ...draft, overlap: !skips })}
            />
            <Checkbox
              label={t("After downtime, make up with one run")}
              checked={draft.catch_up}
              onChange={(catch_up) => setDraft({ ...draft, catch_up })}
            />
          </div>
          {inputs.length > 0 && <h3>{t("What each run is told")}</h3>}
          {inputs.map((input) => (
            <InputField
              key={input.name}
              input={input}
              text={textOf(input)}
              error={errorAt(save.error, input.name)}
              onChange={(text) => setTyped((before) => new Map(before).set(input.name, text))}
            />
          ))}
        </div>
        <section className="schedule-preview" aria-label={t("The next five times")} aria-live="polite">
          <b>{describe(recurrence)}</b>
          <small>{t("The next five times")}</small>
          {next.error ? <p className="muted">{next.error.message}</p> : <Times times={next.data?.times} zone={zone} />}
        </section>
      </div>
    </FormDialog>
  );
}

function Times({ times = [], zone }: { times?: string[]; zone: string }) {
  const [first] = times;
  const own = ownZone();
  return (
    <>
      <ol>
        {times.map((time) => (
          <li key={time}>
            {dayIn(zone, time)} <time dateTime={time}>{clockIn(zone, time)}</time>
          </li>
        ))}
      </ol>
      {first && clockIn(own, first) !== clockIn(zone, first) && (
        <small>
          {t("The first is {day}, {time} where you are.", { day: dayIn(own, first), time: clockIn(own, first) })}
        </small>
      )}
    </>
  );
}

function readInput(inputs: DeclaredInput[], textOf: (input: DeclaredInput) => string): ValueObject {
  return Object.fromEntries(
    inputs.flatMap((input) => {
      const { value, fault } = readAnswer(input, textOf(input));
      if (fault) throw refusal(input.name, fault);
      return value === undefined ? [] : [[input.name, value]];
    }),
  );
}
