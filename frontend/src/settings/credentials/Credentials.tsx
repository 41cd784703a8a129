import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { KeyRound, Lock, LockOpen, Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { api, can, getAll } from "../../api/client";
import { t } from "../../i18n";
import { formatAgo } from "../../i18n/format";
import { ActionsHeader, Button, ConfirmDialog, Empty, ErrorState, IconButton, Loading, Table, toast } from "../../kit";
import { CredentialAccess } from "../../team/CredentialAccess";
import { Section } from "../Section";
import { CredentialDialog } from "./CredentialDialog";
import { KINDS, type Credential } from "./kinds";
import { TestDialog } from "./TestDialog";

type Deed = "edit" | "test" | "limit" | "delete";
type Task = { to: "add" } | { to: Deed; credential: Credential };

export function Credentials() {
  const [task, setTask] = useState<Task>();
  const close = () => setTask(undefined);
  const add = (
    <Button variant="primary" icon={Plus} onClick={() => setTask({ to: "add" })}>
      {t("Add a credential")}
    </Button>
  );
  return (
    <Section
      title={t("Credentials")}
      description={t("Keys and passwords for the services that flows call. They are encrypted and never shown again.")}
      action={can("admin") && add}
    >
      <List onTask={setTask} />
      {task?.to === "add" && <CredentialDialog onClose={close} />}
      {task?.to === "edit" && <CredentialDialog credential={task.credential} onClose={close} />}
      {task?.to === "test" && <TestDialog credential={task.credential} onClose={close} />}
      {task?.to === "limit" && <CredentialAccess credential={task.credential} onClose={close} />}
      {task?.to === "delete" && <DeleteDialog credential={task.credential} onClose={close} />}
    </Section>
  );
}

function List({ onTask }: { onTask: (task: Task) => void }) {
  const { data, error, refetch } = useQuery({
    queryKey: ["credentials", "list"],
    queryFn: () => getAll<Credential>("credentials/"),
    select: (rows) => rows.toSorted((a, b) => a.name.localeCompare(b.name)),
  });
  if (!data) return error ? <ErrorState error={error} onRetry={refetch} /> : <Loading />;
  if (!data.length) {
    return (
      <Empty icon={KeyRound} title={t("No credentials yet")}>
        {t("Once one is added, a node can use it by name, without anyone seeing the secret.")}
      </Empty>
    );
  }
  return (
    <Table stacks label={t("Credentials")}>
      <thead>
        <tr>
          <th>{t("Name")}</th>
          <th>{t("May be sent to")}</th>
          <th>{t("Calls a second")}</th>
          <th>{t("Last changed")}</th>
          {can("admin") && <ActionsHeader />}
        </tr>
      </thead>
      <tbody>
        {data.map((credential) => (
          <Row key={credential.id} credential={credential} onTask={(to) => onTask({ to, credential })} />
        ))}
      </tbody>
    </Table>
  );
}

function Row({ credential, onTask }: { credential: Credential; onTask: (to: Deed) => void }) {
  const { name, kind, hosts, groups, calls_per_second: cap, updated_at } = credential;
  const Icon = KINDS[kind].icon;
  return (
    <tr>
      <th scope="row">
        <div className="settings-credential">
          <span className="tile connect" data-large>
            <Icon />
          </span>
          <div>
            <b>{name}</b>
            <small>{KINDS[kind].label}</small>
            {groups && <small>{t("Only for {groups}", { groups: groups.join(", ") || t("Admin") })}</small>}
          </div>
        </div>
      </th>
      <td className="settings-text">{hosts.join(", ")}</td>
      <td>{cap ? t("Up to {count}", { count: cap }) : <span className="muted">{t("No limit")}</span>}</td>
      <td className="muted">{formatAgo(updated_at)}</td>
      {can("admin") && (
        <td>
          <div className="settings-actions">
            <Button size="small" aria-label={t("Test {name}", { name })} onClick={() => onTask("test")}>
              {t("Test")}
            </Button>
            <IconButton
              icon={groups ? Lock : LockOpen}
              label={t("Who can use {name}", { name })}
              onClick={() => onTask("limit")}
            />
            <IconButton icon={Pencil} label={t("Edit {name}", { name })} onClick={() => onTask("edit")} />
            <IconButton icon={Trash2} label={t("Delete {name}", { name })} onClick={() => onTask("delete")} />
          </div>
        </td>
      )}
    </tr>
  );
}

/** Asks first, where other deletions offer an undo: a deleted secret has to be really gone. */
function DeleteDialog({ credential: { id, name }, onClose }: { credential: Credential; onClose: () => void }) {
  const queries = useQueryClient();
  const remove = useMutation({
    mutationFn: () => api.delete(`credentials/${id}/`),
    onSuccess: async () => {
      await queries.invalidateQueries({ queryKey: ["credentials"] });
      toast(t("Deleted {name}", { name }));
      onClose();
    },
  });
  return (
    <ConfirmDialog
      title={t("Delete {name}?", { name })}
      description={t("Its secret is erased for good. Steps that use it fail until one with the same name is added.")}
      action={t("Delete")}
      mutation={remove}
      onClose={onClose}
    />
  );
}
