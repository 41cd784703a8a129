import { useMutation, useQuery } from "@tanstack/react-query";
import { Gauge, Pencil, Plus, X } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { can, getAll } from "../../api/client";
import { t } from "../../i18n";
import { formatNumber } from "../../i18n/format";
import {
  ActionsHeader,
  Button,
  Empty,
  errorAt,
  Field,
  FormDialog,
  IconButton,
  Input,
  refusal,
  Select,
  Table,
  undoable,
} from "../../kit";
import { wholeNumberIn } from "../numbers";
import { Section } from "../Section";
import { useChangeLimits, type FlowLimit } from "./api";

export function FlowLimits({ flows }: { flows: FlowLimit[] }) {
  const [editing, setEditing] = useState<{ flow?: FlowLimit }>();
  const add = (
    <Button icon={Plus} onClick={() => setEditing({})}>
      {t("Limit a flow")}
    </Button>
  );
  return (
    <Section
      title={t("Single flows")}
      description={t("A limit set here takes the place of the one in the flow's own settings, with no publishing.")}
      action={can("admin") && add}
    >
      {flows.length ? (
        <Table stacks label={t("Single flows")}>
          <thead>
            <tr>
              <th>{t("Flow")}</th>
              <th>{t("Runs at once")}</th>
              <th>{t("Set by")}</th>
              {can("admin") && <ActionsHeader />}
            </tr>
          </thead>
          <tbody>
            {flows.map((flow) => (
              <Row key={flow.id} flow={flow} onEdit={() => setEditing({ flow })} />
            ))}
          </tbody>
        </Table>
      ) : (
        <Empty icon={Gauge} title={t("No flow has a limit of its own")} />
      )}
      {editing && <LimitDialog flow={editing.flow} onClose={() => setEditing(undefined)} />}
    </Section>
  );
}

function setBy({ own, override }: FlowLimit): string {
  if (override === null) return t("The flow's settings");
  return own === null ? t("An admin") : t("An admin, in place of the flow's {count}", { count: formatNumber(own) });
}

function Row({ flow, onEdit }: { flow: FlowLimit; onEdit: () => void }) {
  const { id, name, own, override } = flow;
  const change = useChangeLimits();
  const remove = () =>
    undoable()(
      t("Removed the limit on {name}", { name }),
      () => change.override(id, null),
      () => change.override(id, override),
    );
  return (
    <tr>
      <th scope="row">
        <Link href={`/flows/${id}`}>{name}</Link>
      </th>
      <td>{formatNumber(override ?? own!)}</td>
      <td className="muted">{setBy(flow)}</td>
      {can("admin") && (
        <td>
          <div className="settings-actions">
            {override !== null && (
              <IconButton icon={X} label={t("Remove the limit on {name}", { name })} onClick={remove} />
            )}
            <IconButton icon={Pencil} label={t("Change the limit on {name}", { name })} onClick={onEdit} />
          </div>
        </td>
      )}
    </tr>
  );
}

function LimitDialog({ flow, onClose }: { flow?: FlowLimit; onClose: () => void }) {
  const change = useChangeLimits();
  const [chosen, setChosen] = useState(String(flow?.id ?? ""));
  const [typed, setTyped] = useState(String(flow?.override ?? flow?.own ?? 1));
  const all = useQuery({
    queryKey: ["flows", "limits"],
    queryFn: () => getAll<{ id: number; name: string }>("flows/"),
    enabled: !flow,
  });
  const saving = useMutation({
    mutationFn: async () => {
      if (!chosen) throw refusal("flow", t("Choose a flow."));
      await change.override(Number(chosen), wholeNumberIn("override", typed));
    },
    onSuccess: onClose,
  });
  const options = (all.data ?? [])
    .map(({ id, name }) => ({ value: String(id), label: name }))
    .toSorted((a, b) => a.label.localeCompare(b.label));
  const prompt = { value: "", label: all.isLoading ? t("Loading…") : t("Choose…") };
  return (
    <FormDialog title={flow?.name ?? t("Limit a flow")} mutation={saving} onClose={onClose}>
      {!flow && (
        <Field label={t("Flow")} error={all.error?.message ?? errorAt(saving.error, "flow")}>
          <Select value={chosen} options={[prompt, ...options]} onChange={setChosen} />
        </Field>
      )}
      <Field
        label={t("Runs at once")}
        help={t("With 1, runs go one at a time, even while one of them waits.")}
        error={errorAt(saving.error, "override")}
      >
        <Input
          className="settings-number"
          inputMode="numeric"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
      </Field>
    </FormDialog>
  );
}
