import { Pencil, Plus, SlidersHorizontal, Trash2 } from "lucide-react";
import { useState } from "react";
import { can } from "../../api/client";
import { isNumber, type Value } from "../../api/json";
import { t } from "../../i18n";
import { formatNumber } from "../../i18n/format";
import { ActionsHeader, Button, Empty, ErrorState, IconButton, Loading, Table, undoable } from "../../kit";
import { Section } from "../Section";
import { asTyped, typeOf, TYPES, useChangeEnv, useEnv } from "./env";
import { ValueDialog } from "./ValueDialog";

export function Values() {
  const { data: values } = useEnv();
  const [editing, setEditing] = useState<{ name?: string }>();
  const add = (
    <Button variant="primary" icon={Plus} disabled={!values} onClick={() => setEditing({})}>
      {t("Add a value")}
    </Button>
  );
  return (
    <Section
      title={t("Workspace values")}
      description={t("Set once and picked in any flow. They show in runs, so keep secrets in credentials.")}
      action={can("admin") && add}
    >
      <List onEdit={(name) => setEditing({ name })} />
      {values && editing && <ValueDialog values={values} name={editing.name} onClose={() => setEditing(undefined)} />}
    </Section>
  );
}

function shown(value: Value): string {
  if (typeof value === "boolean") return value ? t("Yes") : t("No");
  return isNumber(value) ? formatNumber(value) : asTyped(value).replaceAll("\n", Array.isArray(value) ? ", " : " ");
}

function List({ onEdit }: { onEdit: (name: string) => void }) {
  const { data: values, error, refetch } = useEnv();
  const change = useChangeEnv();
  if (!values) return error ? <ErrorState error={error} onRetry={refetch} /> : <Loading />;
  if (!Object.keys(values).length) {
    return (
      <Empty icon={SlidersHorizontal} title={t("No values yet")}>
        {t("Keep an approval limit or a service's address here, and change it without editing any flow.")}
      </Empty>
    );
  }
  const remove = (name: string, value: Value) =>
    undoable()(
      t("Deleted {name}", { name }),
      () => change({ [name]: null }),
      () => change({ [name]: value }),
    );
  return (
    <Table stacks label={t("Workspace values")}>
      <thead>
        <tr>
          <th>{t("Name")}</th>
          <th>{t("Value")}</th>
          <th>{t("Kind")}</th>
          {can("admin") && <ActionsHeader />}
        </tr>
      </thead>
      <tbody>
        {Object.entries(values).map(([name, value]) => (
          <tr key={name}>
            <th scope="row">
              <b>{name}</b>
            </th>
            <td>
              <div className="settings-text">{shown(value)}</div>
            </td>
            <td className="muted">{TYPES[typeOf(value)]}</td>
            {can("admin") && (
              <td>
                <div className="settings-actions">
                  <IconButton icon={Pencil} label={t("Edit {name}", { name })} onClick={() => onEdit(name)} />
                  <IconButton icon={Trash2} label={t("Delete {name}", { name })} onClick={() => remove(name, value)} />
                </div>
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
