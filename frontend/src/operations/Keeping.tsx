import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../api/client";
import { plural, t } from "../i18n";
import { formatNumber } from "../i18n/format";
import { Button, errorAt, ErrorState, Field, FormDialog, Input, Loading, Notice, refusal, Switch } from "../kit";
import { wholeNumberIn } from "../settings/numbers";
import { Section } from "../settings/Section";
import { useRetention, useSetRetention } from "./api";
import { Figures } from "./Figures";

const MOST_DAYS = 36_500;
const USUAL_DAYS = 90;

export function Keeping() {
  const { data: retention, error, refetch } = useRetention();
  const [editing, setEditing] = useState(false);
  if (!retention) return error ? <ErrorState error={error} onRetry={refetch} /> : <Loading />;
  const { days, deleted } = retention;
  return (
    <Section
      title={t("Retention")}
      description={t("Unfinished runs, runs saved as tests, usage and the audit log are always kept.")}
      action={<Button onClick={() => setEditing(true)}>{t("Change retention")}</Button>}
    >
      <Figures
        figures={[
          [t("Finished runs are kept"), days === null ? t("For ever") : plural(days, "{count} day", "{count} days")],
          [t("Deleted so far"), formatNumber(deleted)],
        ]}
      />
      {editing && <KeepingDialog days={days} onClose={() => setEditing(false)} />}
    </Section>
  );
}

function daysIn(typed: string): number {
  const days = wholeNumberIn("days", typed);
  if (days >= 1 && days <= MOST_DAYS) return days;
  throw refusal("days", t("Enter a whole number from 1 to {most}.", { most: formatNumber(MOST_DAYS) }));
}

/** If runs would go at once, the first Save only says how many. */
function KeepingDialog({ days, onClose }: { days: number | null; onClose: () => void }) {
  const setRetention = useSetRetention();
  const [entry, setEntry] = useState<{ on: boolean; typed: string; doomed?: number }>({
    on: days !== null,
    typed: formatNumber(days ?? USUAL_DAYS),
  });
  const { on, typed, doomed } = entry;
  const saving = useMutation({
    mutationFn: async () => {
      const wanted = on ? daysIn(typed) : null;
      if (wanted && !doomed) {
        const { runs } = await api.get<{ runs: number }>(`retention/outlook/?days=${wanted}`);
        if (runs) return setEntry({ on, typed, doomed: runs });
      }
      await setRetention(wanted);
      onClose();
    },
  });
  return (
    <FormDialog
      title={t("Retention")}
      submitLabel={doomed ? t("Save and delete them") : undefined}
      mutation={saving}
      onClose={onClose}
    >
      <Switch label={t("Delete old runs")} checked={on} onChange={(checked) => setEntry({ on: checked, typed })} />
      {on && (
        <Field
          label={t("Days to keep a run after it has ended")}
          help={t("Its steps, files and decisions are deleted with it.")}
          error={errorAt(saving.error, "days")}
        >
          <Input
            className="settings-number"
            inputMode="numeric"
            value={typed}
            onChange={(event) => setEntry({ on, typed: event.target.value })}
          />
        </Field>
      )}
      <div role="status">
        {doomed && (
          <Notice
            tone="warn"
            title={plural(doomed, "{count} run is older than that", "{count} runs are older than that")}
          >
            {t("Deleting begins at once and cannot be undone.")}
          </Notice>
        )}
      </div>
    </FormDialog>
  );
}
