import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { api, can } from "../../api/client";
import { t, type Language } from "../../i18n";
import { weekdayName, zonesToOffer } from "../../i18n/format";
import { LANGUAGES } from "../../i18n/preference";
import { Button, Checkbox, errorAt, ErrorState, Field, Form, Loading, refusal, Select, toast } from "../../kit";
import { Section } from "../../settings/Section";
import { SpecialDays, type SpecialDay } from "./SpecialDays";
import "./calendar.css";

interface Calendar {
  time_zone: string;
  /** The days worked. Monday is 0. */
  week: number[];
  special_days: SpecialDay[];
  language: Language;
}

const KEY = ["calendar"];
const LANGUAGE_OPTIONS = Object.entries(LANGUAGES).map(([value, label]) => ({ value: value as Language, label }));

const weekdays = () => Array.from({ length: 7 }, (_, day) => weekdayName(day + 1, "short"));

export default function CalendarTab() {
  const { data, error, refetch } = useQuery({ queryKey: KEY, queryFn: () => api.get<Calendar>("calendar/") });
  if (!data) return error ? <ErrorState error={error} onRetry={refetch} /> : <Loading />;
  return (
    <Section
      title={t("Working days")}
      description={t("Waits, reminders and deadlines can go by these. Those that have begun keep their times.")}
    >
      <CalendarForm saved={data} />
    </Section>
  );
}

function CalendarForm({ saved }: { saved: Calendar }) {
  const queries = useQueryClient();
  const [edits, setEdits] = useState<Partial<Calendar>>();
  const calendar = { ...saved, ...edits };
  const change = (changes: Partial<Calendar>) => setEdits({ ...edits, ...changes });
  const saving = useMutation({
    mutationFn: async () => {
      if (calendar.special_days.some((day) => !day.date)) throw refusal("special_days", t("Give each day its date."));
      return api.put<Calendar>("calendar/", calendar);
    },
    onSuccess(stored) {
      queries.setQueryData(KEY, stored);
      setEdits(undefined);
      toast(t("The calendar is saved"));
    },
  });
  const { week } = calendar;
  const zones = zonesToOffer(saved.time_zone);
  return (
    <Form error={saving.error} onSubmit={() => saving.mutate()}>
      <fieldset className="calendar-form" disabled={!can("admin")}>
        <Field label={t("Time zone")} error={errorAt(saving.error, "time_zone")}>
          <Select
            value={calendar.time_zone}
            options={zones.map((zone) => ({ value: zone, label: zone.replaceAll("_", " ") }))}
            onChange={(time_zone) => change({ time_zone })}
          />
        </Field>
        <Field label={t("Language of mail")}>
          <Select
            value={calendar.language}
            options={LANGUAGE_OPTIONS}
            onChange={(chosen) => change({ language: chosen })}
          />
        </Field>
        <fieldset>
          <legend>{t("The working week")}</legend>
          <div className="calendar-week">
            {weekdays().map((name, day) => (
              <Checkbox
                key={day}
                label={name}
                checked={week.includes(day)}
                onChange={(worked) => change({ week: worked ? [...week, day] : week.filter((each) => each !== day) })}
              />
            ))}
          </div>
          <Refusal message={errorAt(saving.error, "week")} />
        </fieldset>
        <fieldset>
          <legend>{t("Holidays and extra working days")}</legend>
          <SpecialDays days={calendar.special_days} onChange={(special_days) => change({ special_days })} />
          <Refusal message={errorAt(saving.error, "special_days")} />
        </fieldset>
        {can("admin") && (
          <div>
            <Button type="submit" variant="primary" disabled={!edits} busy={saving.isPending}>
              {t("Save")}
            </Button>
          </div>
        )}
      </fieldset>
    </Form>
  );
}

function Refusal({ message }: { message?: string }) {
  if (!message) return null;
  return (
    <small className="field-error" role="alert">
      {message}
    </small>
  );
}
