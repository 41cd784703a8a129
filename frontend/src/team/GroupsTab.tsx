import { Pencil, Plus, Trash2, Users } from "lucide-react";
import { useState } from "react";
import { api, can } from "../api/client";
import { plural, t } from "../i18n";
import {
  ActionsHeader,
  Button,
  Empty,
  errorAt,
  ErrorState,
  Field,
  FormDialog,
  IconButton,
  Input,
  Loading,
  SearchInput,
  Table,
} from "../kit";
import { Section } from "../settings/Section";
import { matches, nameOf, useChange, useGroups, useMembers, type Group, type Member } from "./api";
import { Checklist } from "./Checklist";
import { RemovalDialog } from "./dialogs";

const MOST_NAMED = 8;
const MOST_OFFERED = 200;

type Task = { to: "add" } | { to: "edit" | "delete"; group: Group };

const membersOf = (group: Group | undefined, members: Member[]) =>
  members.filter(({ groups }) => group && groups.includes(group.name));

export default function GroupsTab() {
  const [groups, members] = [useGroups(), useMembers()];
  const [task, setTask] = useState<Task>();
  const close = () => setTask(undefined);
  const failed = [groups, members].find(({ data, error }) => error && !data);
  const add = (
    <Button variant="primary" icon={Plus} onClick={() => setTask({ to: "add" })}>
      {t("Add a group")}
    </Button>
  );
  return (
    <Section
      title={t("Groups")}
      description={t("A group can be asked to approve, and a flow or credential can be limited to it.")}
      action={can("admin") && members.data && add}
    >
      {groups.data && members.data ? (
        <GroupTable groups={groups.data} members={members.data} onTask={setTask} />
      ) : failed ? (
        <ErrorState error={failed.error} onRetry={failed.refetch} />
      ) : (
        <Loading />
      )}
      {members.data && (task?.to === "add" || task?.to === "edit") && (
        <GroupDialog group={task.to === "edit" ? task.group : undefined} members={members.data} onClose={close} />
      )}
      {task?.to === "delete" && (
        <RemovalDialog
          title={t("Delete {name}?", { name: task.group.name })}
          description={t("Flows can no longer ask it. Whatever is limited to it alone will be open only to admins.")}
          verb={t("Delete")}
          remove={() => api.delete(`groups/${task.group.id}/`)}
          onClose={close}
        />
      )}
    </Section>
  );
}

function GroupTable({ groups, members, onTask }: { groups: Group[]; members: Member[]; onTask: (task: Task) => void }) {
  if (!groups.length) {
    return (
      <Empty icon={Users} title={t("No groups yet")}>
        {t("Most teams start with one for each department, such as Finance.")}
      </Empty>
    );
  }
  return (
    <Table stacks label={t("Groups")}>
      <thead>
        <tr>
          <th>{t("Name")}</th>
          <th>{t("Members")}</th>
          {can("admin") && <ActionsHeader />}
        </tr>
      </thead>
      <tbody>
        {groups.map((group) => (
          <tr key={group.id}>
            <th scope="row" className="team-person">
              {group.name}
              <small>{plural(group.size, "{count} person", "{count} people")}</small>
            </th>
            <td className="settings-text">
              {membersOf(group, members).slice(0, MOST_NAMED).map(nameOf).join(", ")}
              {group.size > MOST_NAMED && ", …"}
            </td>
            {can("admin") && (
              <td>
                <div className="settings-actions">
                  <IconButton
                    icon={Pencil}
                    label={t("Edit {name}", { name: group.name })}
                    onClick={() => onTask({ to: "edit", group })}
                  />
                  <IconButton
                    icon={Trash2}
                    label={t("Delete {name}", { name: group.name })}
                    onClick={() => onTask({ to: "delete", group })}
                  />
                </div>
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

function GroupDialog({ group, members, onClose }: { group?: Group; members: Member[]; onClose: () => void }) {
  const present = membersOf(group, members);
  const [name, setName] = useState("");
  const [search, setSearch] = useState("");
  const [chosen, setChosen] = useState(present.map(({ username }) => username));
  const saving = useChange(
    () =>
      group ? api.put(`groups/${group.id}/`, { members: chosen }) : api.post("groups/", { name, members: chosen }),
    onClose,
  );
  const found = [...new Set([...present, ...members])].filter((member) => matches(member, search));
  const count = t("{count} chosen.", { count: chosen.length });
  return (
    <FormDialog title={group?.name ?? t("Add a group")} mutation={saving} onClose={onClose}>
      {!group && (
        <Field
          label={t("Name")}
          help={t("Flows name the group, so this cannot be changed later.")}
          error={errorAt(saving.error, "name")}
          required
        >
          <Input value={name} onChange={({ target }) => setName(target.value)} />
        </Field>
      )}
      <SearchInput
        label={t("Name, address or group")}
        value={search}
        onChange={({ target }) => setSearch(target.value)}
        onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
      />
      <Checklist
        label={t("Members")}
        options={found
          .slice(0, MOST_OFFERED)
          .map((each) => ({ value: each.username, label: nameOf(each), note: each.email }))}
        value={chosen}
        onChange={setChosen}
        help={found.length > MOST_OFFERED ? `${count} ${t("Search to find the others.")}` : count}
        error={errorAt(saving.error, "members")}
      />
    </FormDialog>
  );
}
