import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, can, getAll, useMe } from "../api/client";
import { t } from "../i18n";
import { Dialog, errorAt, ErrorState, Field, FormDialog, Loading, Notice, Select } from "../kit";
import type { Person } from "../people/fullNames";
import { AudienceField } from "./AudienceField";

interface Access {
  groups: string[] | null;
  owner: string | null;
}

interface Props {
  flow: { id: number; name: string };
  onChanged: () => unknown;
  onClose: () => void;
}

async function load(flowId: number, me: string) {
  const access = await api.get<Access>(`flows/${flowId}/access/`);
  const named = new URLSearchParams([me, access.owner ?? me].map((username) => ["username", username]));
  const lists = await Promise.all([getAll<Person>(`people/?${named}`), getAll<Person>("people/")]);
  return { access, people: new Map(lists.flat().map((person) => [person.username, person])) };
}

export default function FlowAccess(props: Props) {
  const { username } = useMe();
  const { id, name } = props.flow;
  const { data, error, refetch } = useQuery({ queryKey: ["access", id], queryFn: () => load(id, username), gcTime: 0 });
  const title = t("Who can see {name}", { name });
  if (data) return <AccessForm {...props} {...data} title={title} />;
  return (
    <Dialog open onOpenChange={props.onClose} title={title}>
      {error ? <ErrorState error={error} onRetry={refetch} /> : <Loading />}
    </Dialog>
  );
}

function AccessForm(props: Props & { title: string; access: Access; people: Map<string, Person> }) {
  const { flow, title, access, people, onChanged, onClose } = props;
  const own = people.get(useMe().username)?.groups ?? [];
  const [changes, setChanges] = useState<Partial<Access>>({});
  const { groups, owner } = { ...access, ...changes };
  const saving = useMutation({
    mutationFn: () => api.patch(`flows/${flow.id}/access/`, changes),
    onSuccess: () => Promise.resolve(onChanged()).then(onClose),
  });
  const owners = [...people.values()].map(({ username, name }) => ({ value: username, label: name }));
  return (
    <FormDialog title={title} mutation={saving} onClose={onClose}>
      <AudienceField
        value={groups}
        onChange={(chosen) => setChanges({ ...changes, groups: chosen })}
        allowed={can("admin") ? undefined : own.filter((name) => access.groups?.includes(name) ?? true)}
        staysLimited={!can("admin") && access.groups !== null}
        help={
          can("admin")
            ? t("Only they and admins see the flow and its runs, past ones too.")
            : t("Only they and admins see the flow and its runs. You can choose your own groups; an admin can undo it.")
        }
        error={errorAt(saving.error, "groups")}
      />
      {groups && (
        <Notice>
          {t(
            "People who are asked still see their tasks. Forms and webhooks keep working for whoever has their address.",
          )}
        </Notice>
      )}
      <Field label={t("Owner")} help={t("Gets a mail when runs fail.")} error={errorAt(saving.error, "owner")}>
        <Select
          value={owner ?? ""}
          options={[{ value: "", label: t("Nobody") }, ...owners]}
          onChange={(chosen) => setChanges({ ...changes, owner: chosen || null })}
        />
      </Field>
    </FormDialog>
  );
}
