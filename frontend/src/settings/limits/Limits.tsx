import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { can, useMe } from "../../api/client";
import { t } from "../../i18n";
import { formatNumber } from "../../i18n/format";
import { Button, errorAt, ErrorState, Field, Form, Input, Loading, toast } from "../../kit";
import { wholeNumberIn } from "../numbers";
import { Section } from "../Section";
import { useChangeLimits, useLimits, type AllLimits, type LimitName } from "./api";
import { FlowLimits } from "./FlowLimits";

const LIMITS: { name: LimitName; label: string; help: string; shared?: boolean }[] = [
  {
    name: "concurrency",
    label: t("Runs at once in this workspace"),
    help: t("Further runs queue, and start in the order that they came."),
  },
  {
    name: "queue_limit",
    label: t("Runs in the queue"),
    help: t("When the queue is full, a new run is refused and its caller is told to try later."),
  },
  {
    name: "worker_concurrency",
    label: t("Runs at once on each worker"),
    help: t("Workers serve every workspace, so only the first admin can change their limit."),
    shared: true,
  },
];

export function Limits() {
  const { data: limits, error, refetch } = useLimits();
  if (!limits) return error ? <ErrorState error={error} onRetry={refetch} /> : <Loading />;
  return (
    <>
      <Section title={t("All flows")} description={t("Lowering a limit stops no run that is under way.")}>
        <LimitsForm limits={limits} />
      </Section>
      <FlowLimits flows={limits.flows} />
    </>
  );
}

function LimitsForm({ limits }: { limits: AllLimits }) {
  const { superuser } = useMe();
  const change = useChangeLimits();
  const [edits, setEdits] = useState<Partial<Record<LimitName, string>>>({});
  const saving = useMutation({
    mutationFn: async () =>
      change.set(Object.fromEntries(Object.entries(edits).map(([name, typed]) => [name, wholeNumberIn(name, typed)]))),
    onSuccess: () => {
      setEdits({});
      toast(t("The limits are saved"));
    },
  });
  return (
    <Form error={saving.error} onSubmit={() => saving.mutate()}>
      <div className="settings-limits">
        {LIMITS.map(({ name, label, help, shared }) => (
          <Field key={name} label={label} help={help} error={errorAt(saving.error, name)}>
            <Input
              className="settings-number"
              inputMode="numeric"
              disabled={!can("admin") || (shared && !superuser)}
              value={edits[name] ?? formatNumber(limits[name])}
              onChange={(event) => setEdits({ ...edits, [name]: event.target.value })}
            />
          </Field>
        ))}
        {can("admin") && (
          <div className="settings-actions">
            <Button type="submit" variant="primary" disabled={!Object.keys(edits).length} busy={saving.isPending}>
              {t("Save")}
            </Button>
          </div>
        )}
      </div>
    </Form>
  );
}
