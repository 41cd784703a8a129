import { Ellipsis, KeyRound, Pencil, SearchX, Send, UserMinus } from "lucide-react";
import { useState } from "react";
import { can } from "../../api/client";
import { plural, t } from "../../i18n";
import { formatAgo } from "../../i18n/format";
import { ActionsHeader, Button, Chip, Empty, IconButton, Menu, MenuItem, SearchInput, Table } from "../../kit";
import { matches, nameOf, type Member } from "../api";
import { roleName } from "../roles";
import "../team.css";

const ROWS_AT_A_TIME = 100;

export type Deed = "edit" | "remove" | "invitation" | "password-reset";

export function MemberTable({ members, onDeed }: { members: Member[]; onDeed: (deed: Deed, member: Member) => void }) {
  const [search, setSearch] = useState("");
  const [rows, setRows] = useState(ROWS_AT_A_TIME);
  const found = members.filter((member) => matches(member, search));
  const names = new Map(members.map((member) => [member.username, nameOf(member)]));
  return (
    <>
      <div className="row team-filters">
        <SearchInput label={t("Name, address or group")} value={search} onChange={(e) => setSearch(e.target.value)} />
        <small role="status">{plural(found.length, "{count} person", "{count} people")}</small>
      </div>
      {found.length === 0 ? (
        <Empty icon={SearchX} title={t("Nobody matches that")} />
      ) : (
        <Table stacks label={t("Members")}>
          <thead>
            <tr>
              <th>{t("Person")}</th>
              <th>{t("Role")}</th>
              <th>{t("Groups")}</th>
              <th>{t("Manager")}</th>
              <th>{t("Last login")}</th>
              {can("admin") && <ActionsHeader />}
            </tr>
          </thead>
          <tbody>
            {found.slice(0, rows).map((member) => (
              <tr key={member.id}>
                <th scope="row" className="team-person">
                  {nameOf(member)}
                  <small>{member.email}</small>
                </th>
                <td className="team-whole">{roleName(member.role)}</td>
                <td className="settings-text">{member.groups.join(", ")}</td>
                <td className="settings-text">{member.manager && names.get(member.manager)}</td>
                <td className="muted">
                  <Standing member={member} />
                </td>
                {can("admin") && (
                  <td>
                    <Deeds member={member} onDeed={(deed) => onDeed(deed, member)} />
                  </td>
                )}
              </tr>
            ))}
          </tbody>
        </Table>
      )}
      {found.length > rows && <Button onClick={() => setRows(rows + ROWS_AT_A_TIME)}>{t("Show more")}</Button>}
    </>
  );
}

function Standing({ member: { invited, link_expires_at, last_login } }: { member: Member }) {
  if (!invited) return last_login ? formatAgo(last_login) : t("Never");
  if (!link_expires_at) return <Chip>{t("Not invited yet")}</Chip>;
  const expired = new Date(link_expires_at) < new Date();
  return expired ? <Chip tone="warn">{t("Invitation expired")}</Chip> : <Chip tone="accent">{t("Invited")}</Chip>;
}

function Deeds({ member, onDeed }: { member: Member; onDeed: (deed: Deed) => void }) {
  const name = nameOf(member);
  const more = (
    <Button variant="quiet" icon={Ellipsis} className="icon-button" aria-label={t("Actions for {name}", { name })} />
  );
  return (
    <div className="settings-actions">
      <IconButton icon={Pencil} label={t("Edit {name}", { name })} onClick={() => onDeed("edit")} />
      <Menu trigger={more}>
        {member.invited && (
          <MenuItem icon={Send} onSelect={() => onDeed("invitation")}>
            {t("Send a new invitation")}
          </MenuItem>
        )}
        {!member.invited && member.has_password && (
          <MenuItem icon={KeyRound} onSelect={() => onDeed("password-reset")}>
            {t("Send a link to reset the password")}
          </MenuItem>
        )}
        <MenuItem icon={UserMinus} danger onSelect={() => onDeed("remove")}>
          {t("Remove from the workspace")}
        </MenuItem>
      </Menu>
    </div>
  );
}
