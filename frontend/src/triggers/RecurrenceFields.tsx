import { t } from "../i18n";
import { weekdayName } from "../i18n/format";
import { Field, Input, Segmented, Select } from "../kit";
import {
  everyHours,
  everyMinutes,
  HOUR_STEPS,
  MINUTE_STEPS,
  MONTH_DAYS,
  MONTH_WEEKS,
  toCron,
  WEEK,
  type Recurrence,
} from "./recurrence";
import { monthDayName, twoDigits, weekName } from "./wording";

interface Props {
  recurrence: Recurrence;
  change: (change: Partial<Recurrence>) => void;
}

const range = (from: number, below: number) => Array.from({ length: below - from }, (_, step) => from + step);
const onTheHour = (hour: number) => `${twoDigits(hour)}:00`;

export function RecurrenceFields({ cronFault, ...props }: Props & { cronFault?: string }) {
  const { recurrence, change } = props;
  const { unit } = recurrence;
  return (
    <>
      <Segmented
        label={t("How often")}
        value={unit}
        options={[
          { value: "minutes", label: t("Minutes") },
          { value: "hours", label: t("Hourly") },
          { value: "days", label: t("Daily or weekly") },
          { value: "months", label: t("Monthly") },
          { value: "cron", label: "Cron" },
        ]}
        onChange={(chosen) => change({ unit: chosen, cron: toCron(recurrence) })}
      />
      {(unit === "minutes" || unit === "hours") && <Interval {...props} />}
      {unit === "months" && <DayOfMonth {...props} />}
      {unit !== "months" && unit !== "cron" && <Days {...props} />}
      {(unit === "days" || unit === "months") && <TimeOfDay {...props} />}
      {unit === "cron" && (
        <Field
          label={t("Cron expression")}
          help={t("Minute, hour, day of the month, month and day of the week.")}
          error={cronFault}
        >
          <Input
            className="trigger-code"
            spellCheck={false}
            value={recurrence.cron}
            onChange={({ target }) => change({ cron: target.value.normalize("NFKC") })}
          />
        </Field>
      )}
    </>
  );
}

interface NumberChoiceProps {
  label: string;
  value: number;
  among: number[];
  name: (number: number) => string;
  onChange: (number: number) => void;
}

function NumberChoice({ label, value, among, name, onChange }: NumberChoiceProps) {
  const options = among.map((number) => ({ value: String(number), label: name(number) }));
  return (
    <Field label={label}>
      <Select value={String(value)} options={options} onChange={(chosen) => onChange(Number(chosen))} />
    </Field>
  );
}

function Interval({ recurrence, change }: Props) {
  const [from, until] = recurrence.between;
  return (
    <>
      {recurrence.unit === "minutes" ? (
        <NumberChoice
          label={t("Interval")}
          value={recurrence.minuteStep}
          among={MINUTE_STEPS}
          name={everyMinutes}
          onChange={(minuteStep) => change({ minuteStep })}
        />
      ) : (
        <div className="field-pair">
          <NumberChoice
            label={t("Interval")}
            value={recurrence.hourStep}
            among={HOUR_STEPS}
            name={everyHours}
            onChange={(hourStep) => change({ hourStep })}
          />
          <NumberChoice
            label={t("Minutes past the hour")}
            value={recurrence.minute}
            among={range(0, 60)}
            name={twoDigits}
            onChange={(minute) => change({ minute })}
          />
        </div>
      )}
      <div className="field-pair">
        <NumberChoice
          label={t("Each day from")}
          value={from}
          among={range(0, until)}
          name={onTheHour}
          onChange={(hour) => change({ between: [hour, until] })}
        />
        <NumberChoice
          label={t("Each day until")}
          value={until}
          among={range(from + 1, 25)}
          name={onTheHour}
          onChange={(hour) => change({ between: [from, hour] })}
        />
      </div>
    </>
  );
}

function Days({ recurrence: { days }, change }: Props) {
  function toggle(day: number) {
    const chosen = days.includes(day) ? days.filter((other) => other !== day) : [...days, day];
    if (chosen.length) change({ days: chosen });
  }
  return (
    <fieldset className="trigger-days">
      <legend>{t("On these days")}</legend>
      {WEEK.map((day) => (
        <button key={day} type="button" aria-pressed={days.includes(day)} onClick={() => toggle(day)}>
          {weekdayName(day, "short")}
        </button>
      ))}
    </fieldset>
  );
}

function DayOfMonth({ recurrence, change }: Props) {
  const byWeek = recurrence.monthBy === "week";
  const weeks = MONTH_WEEKS.map((week) => ({ value: `week ${week}`, label: `${weekName(week)}…` }));
  const days = MONTH_DAYS.map((day) => ({ value: `day ${day}`, label: monthDayName(day) }));
  function choose(chosen: string) {
    const [by, which] = chosen.split(" ");
    change(by === "week" ? { monthBy: "week", monthWeek: which } : { monthBy: "day", monthDay: which });
  }
  return (
    <div className="field-pair">
      <Field label={t("Every month on")}>
        <Select
          value={byWeek ? `week ${recurrence.monthWeek}` : `day ${recurrence.monthDay}`}
          options={[...weeks, ...days]}
          onChange={choose}
        />
      </Field>
      {byWeek && (
        <NumberChoice
          label={t("Day of the week")}
          value={recurrence.monthWeekday}
          among={WEEK}
          name={(day) => weekdayName(day)}
          onChange={(monthWeekday) => change({ monthWeekday })}
        />
      )}
    </div>
  );
}

function TimeOfDay({ recurrence: { hour, minute }, change }: Props) {
  // Not controlled: while a part is being typed the box has no value, and must not be set back.
  return (
    <div className="field-pair">
      <Field label={t("Time of day")}>
        <Input
          type="time"
          defaultValue={`${twoDigits(hour)}:${twoDigits(minute)}`}
          onChange={({ target: { valueAsDate: time } }) =>
            time && change({ hour: time.getUTCHours(), minute: time.getUTCMinutes() })
          }
        />
      </Field>
    </div>
  );
}
