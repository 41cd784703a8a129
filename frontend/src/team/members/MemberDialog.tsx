import { useState } from "react";
import { api, useMe } from "../../api/client";
import { t } from "../../i18n";
import { errorAt, Field, FormDialog, Input, Select } from "../../kit";
import { nameOf, useChange, type Details, type Member } from "../api";
import { GroupChecklist } from "../GroupChecklist";
import { roleHelp, roleName, ROLES } from "../roles";

const NEWCOMER: Details = { name: "", email: "", role: "member", groups: [], manager: null };

interface Props {
  /** Left out to invite someone. */
  member?: Member;
  members: Member[];
  onInvited: (member: Member, link: string | null) => void;
  onClose: () => void;
}

export function MemberDialog({ member, members, onInvited, onClose }: Props) {
  const me = useMe();
  // Only what was touched is sent, so that another admin's change to the rest stays.
  const [changes, setChanges] = useState<Partial<Details>>({});
  const change = (more: Partial<Details>) => setChanges({ ...changes, ...more });
  const details = { ...(member ?? NEWCOMER), ...changes };
  const saving = useChange(
    (): Promise<Member & { link?: string | null }> =>
      member ? api.patch(`members/${member.id}/`, changes) : api.post("members/", details),
    (saved) => {
      if (!member) onInvited(saved, saved.link ?? null);
      else if (saved.username === me.username && saved.role !== me.role) location.assign("/");
      else onClose();
    },
  );
  const managers = members
    .filter((other) => other.id !== member?.id)
    .map((other) => ({
      value: other.username,
      label: other.name ? `${other.name} (${other.username})` : other.username,
    }));
  return (
    <FormDialog
      title={member ? nameOf(member) : t("Invite someone")}
      description={member && t("Logs in as {username}.", { username: member.username })}
      submitLabel={member ? undefined : t("Invite")}
      mutation={saving}
      onClose={onClose}
    >
      <div className="field-pair">
        <Field label={t("Email address")} required={!member} error={errorAt(saving.error, "email")}>
          <Input inputMode="email" value={details.email} onChange={({ target }) => change({ email: target.value })} />
        </Field>
        <Field label={t("Full name")} error={errorAt(saving.error, "name")}>
          <Input value={details.name} onChange={({ target }) => change({ name: target.value })} />
        </Field>
      </div>
      <Field label={t("Role")} help={roleHelp(details.role)}>
        <Select
          value={details.role}
          options={ROLES.map((role) => ({ value: role, label: roleName(role) }))}
          onChange={(role) => change({ role })}
        />
      </Field>
      <Field label={t("Manager")} error={errorAt(saving.error, "manager")}>
        <Select
          value={details.manager ?? ""}
          options={[{ value: "", label: t("Nobody") }, ...managers]}
          onChange={(manager) => change({ manager: manager || null })}
        />
      </Field>
      <GroupChecklist
        value={details.groups}
        onChange={(groups) => change({ groups })}
        error={errorAt(saving.error, "groups")}
      />
    </FormDialog>
  );
}
