import { useMutation } from "@tanstack/react-query";
import { Gauge, Pencil, Plus, X } from "lucide-react";
import { useState } from "react";
import { can } from "../api/client";
import { useFlows } from "../home/queries";
import { t } from "../i18n";
import { formatNumber } from "../i18n/format";
import {
  ActionsHeader,
  Button,
  Chip,
  Empty,
  errorAt,
  ErrorState,
  Field,
  FormDialog,
  IconButton,
  Input,
  Loading,
  Select,
  Table,
  undoable,
} from "../kit";
import { wholeNumberIn } from "../settings/numbers";
import { Section } from "../settings/Section";
import { MEASURES, useQuotas, useSetQuota, type Measure, type Quota } from "./api";
import { dayName } from "./calendar";
import { Meter } from "./Figures";

const NAMES = { runs: t("Runs"), steps: t("Steps"), tokens: t("Tokens") };
const nameOf = (quota: Quota) => (quota.flow ? quota.name : t("The whole workspace"));

export function Quotas() {
  const { data, error, refetch } = useQuotas();
  const [editing, setEditing] = useState<{ quota?: Quota }>();
  const add = (
    <Button icon={Plus} disabled={!data} onClick={() => setEditing({})}>
      {t("Set a quota")}
    </Button>
  );
  return (
    <Section
      title={t("Monthly quotas")}
      description={t("Once one is used up, new runs are refused until the next month. Runs under way go on.")}
      action={can("admin") && add}
    >
      {!data && (error ? <ErrorState error={error} onRetry={refetch} /> : <Loading />)}
      {data?.results.length === 0 && <Empty icon={Gauge} title={t("There is no quota")} />}
      {data && data.results.length > 0 && (
        <Table stacks label={t("Monthly quotas")}>
          <thead>
            <tr>
              <th>{t("Applies to")}</th>
              {MEASURES.map((measure) => (
                <th key={measure}>{NAMES[measure]}</th>
              ))}
              {can("admin") && <ActionsHeader />}
            </tr>
          </thead>
          <tbody>
            {data.results.map((quota) => (
              <Row key={quota.flow} quota={quota} onEdit={() => setEditing({ quota })} />
            ))}
          </tbody>
        </Table>
      )}
      {data && editing && <QuotaDialog {...editing} all={data.results} onClose={() => setEditing(undefined)} />}
    </Section>
  );
}

function Row({ quota, onEdit }: { quota: Quota; onEdit: () => void }) {
  const { flow, limits, used } = quota;
  const name = nameOf(quota);
  const setQuota = useSetQuota();
  const remove = () =>
    undoable()(
      t("Removed the quota: {name}", { name }),
      () => setQuota(flow, {}),
      () => setQuota(flow, limits),
    );
  return (
    <tr>
      <th scope="row">
        <span className="row">
          {name}
          {quota.used_up.length > 0 && (
            <Chip tone="bad">{t("Used up until {day}", { day: dayName(quota.renews_on) })}</Chip>
          )}
        </span>
      </th>
      {MEASURES.map((measure) => (
        <td key={measure}>
          {limits[measure] === null ? (
            <span className="muted">{t("No limit")}</span>
          ) : (
            <Meter used={used[measure]} most={limits[measure]} />
          )}
        </td>
      ))}
      {can("admin") && (
        <td>
          <div className="settings-actions">
            <IconButton icon={X} label={t("Remove the quota: {name}", { name })} onClick={remove} />
            <IconButton icon={Pencil} label={t("Change the quota: {name}", { name })} onClick={onEdit} />
          </div>
        </td>
      )}
    </tr>
  );
}

function QuotaDialog({ quota, all, onClose }: { quota?: Quota; all: Quota[]; onClose: () => void }) {
  const setQuota = useSetQuota();
  const flows = useFlows({});
  const [flow, setFlow] = useState(quota?.flow ?? null);
  const [edits, setEdits] = useState<Partial<Record<Measure, string>>>({});
  const typed = (measure: Measure) => {
    const limit = all.find((each) => each.flow === flow)?.limits[measure] ?? null;
    return edits[measure] ?? (limit === null ? "" : formatNumber(limit));
  };
  const saving = useMutation({
    mutationFn: async () =>
      setQuota(
        flow,
        Object.fromEntries(
          MEASURES.map((each) => [each, typed(each).trim() ? wholeNumberIn(each, typed(each)) : null]),
        ),
      ),
    onSuccess: onClose,
  });
  const options = (flows.data ?? [])
    .map(({ id, name }) => ({ value: String(id), label: name }))
    .toSorted((a, b) => a.label.localeCompare(b.label));
  return (
    <FormDialog
      title={quota ? nameOf(quota) : t("Set a quota")}
      description={t("The most that may be used in a calendar month.")}
      mutation={saving}
      onClose={onClose}
    >
      {!quota && (
        <Field label={t("Applies to")} error={flows.error?.message}>
          <Select
            value={String(flow ?? "")}
            options={[{ value: "", label: t("The whole workspace") }, ...options]}
            onChange={(chosen) => setFlow(Number(chosen) || null)}
          />
        </Field>
      )}
      {MEASURES.map((measure) => (
        <Field key={measure} label={NAMES[measure]} error={errorAt(saving.error, measure)}>
          <Input
            inputMode="numeric"
            placeholder={t("No limit")}
            value={typed(measure)}
            onChange={(event) => setEdits({ ...edits, [measure]: event.target.value })}
          />
        </Field>
      ))}
    </FormDialog>
  );
}
