import { useMutation } from "@tanstack/react-query";
import { Pencil, Plus } from "lucide-react";
import { useState } from "react";
import { api, can, useMe } from "../api/client";
import type { Workspace } from "../api/me";
import { t } from "../i18n";
import { ActionsHeader, Button, Chip, errorAt, Field, FormDialog, IconButton, Input, Table } from "../kit";
import { Section } from "../settings/Section";
import { switchWorkspace } from "./workspaces";
import "./team.css";

export default function WorkspacesTab() {
  const { workspace: here, workspaces, superuser } = useMe();
  const [task, setTask] = useState<"add" | "rename">();
  const add = (
    <Button variant="primary" icon={Plus} onClick={() => setTask("add")}>
      {t("Add a workspace")}
    </Button>
  );
  return (
    <Section
      title={t("Workspaces")}
      description={t("Each has its own flows, people and credentials. Only the first admin can add one.")}
      action={superuser && can("admin") && add}
    >
      <Table stacks label={t("Workspaces")}>
        <thead>
          <tr>
            <th>{t("Name")}</th>
            <th>{t("Name in commands")}</th>
            <ActionsHeader />
          </tr>
        </thead>
        <tbody>
          {workspaces.map(({ id, name, slug }) => (
            <tr key={id}>
              <th scope="row">{name}</th>
              <td>
                <code>{slug}</code>
              </td>
              <td>
                <div className="settings-actions">
                  {id === here.id ? (
                    <Chip tone="accent">{t("You are here")}</Chip>
                  ) : (
                    <Button size="small" aria-label={t("Open {name}", { name })} onClick={() => switchWorkspace(slug)}>
                      {t("Open")}
                    </Button>
                  )}
                  {id === here.id && can("admin") && (
                    <IconButton icon={Pencil} label={t("Rename {name}", { name })} onClick={() => setTask("rename")} />
                  )}
                </div>
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
      {task && <NameDialog renamed={task === "rename" ? here : undefined} onClose={() => setTask(undefined)} />}
    </Section>
  );
}

function NameDialog({ renamed, onClose }: { renamed?: Workspace; onClose: () => void }) {
  const [name, setName] = useState(renamed?.name ?? "");
  const saving = useMutation({
    mutationFn: (): Promise<Workspace> =>
      renamed ? api.patch("workspace/", { name }) : api.post("workspaces/", { name }),
    onSuccess: ({ slug }) => switchWorkspace(slug, renamed ? location.pathname : "/settings/members"),
  });
  return (
    <FormDialog
      title={renamed ? t("Rename {name}", { name: renamed.name }) : t("Add a workspace")}
      mutation={saving}
      onClose={onClose}
    >
      <Field label={t("Name")} error={errorAt(saving.error, "name")} required>
        <Input value={name} onChange={({ target }) => setName(target.value)} />
      </Field>
    </FormDialog>
  );
}
