import { KeySquare, Plus } from "lucide-react";
import { useState } from "react";
import { api, can } from "../api/client";
import { t } from "../i18n";
import { formatDay } from "../i18n/format";
import {
  ActionsHeader,
  Button,
  Chip,
  Empty,
  errorAt,
  ErrorState,
  Field,
  FormDialog,
  Input,
  Loading,
  Select,
  Table,
} from "../kit";
import { Section } from "../settings/Section";
import { useChange, useList } from "./api";
import { RemovalDialog, SecretDialog } from "./dialogs";

const LIFETIMES = ["7", "30", "90", "365", "730"];
const SOON_MS = 14 * 86_400_000;

interface Token {
  id: number;
  name: string;
  username: string;
  created_at: string;
  expires_at: string;
  /** A day in UTC. */
  used_on: string | null;
}

type Task = { to: "make" } | { to: "copy"; secret: string } | { to: "revoke"; token: Token };

export default function TokensTab() {
  const [task, setTask] = useState<Task>();
  const close = () => setTask(undefined);
  return (
    <Section
      title={t("API tokens")}
      description={t("A token lets a program do in this workspace whatever its maker may do.")}
      action={
        <Button variant="primary" icon={Plus} onClick={() => setTask({ to: "make" })}>
          {t("Make a token")}
        </Button>
      }
    >
      <TokenTable onRevoke={(token) => setTask({ to: "revoke", token })} />
      {task?.to === "make" && <TokenDialog onMade={(secret) => setTask({ to: "copy", secret })} onClose={close} />}
      {task?.to === "copy" && (
        <SecretDialog
          title={t("Your new token")}
          description={t("Copy it now. It is not stored, so it cannot be shown again.")}
          secret={task.secret}
          onClose={close}
        />
      )}
      {task?.to === "revoke" && (
        <RemovalDialog
          title={t("Revoke {name}?", { name: task.token.name })}
          description={t("Programs that use it are refused at once.")}
          verb={t("Revoke")}
          remove={() => api.delete(`tokens/${task.token.id}/`)}
          onClose={close}
        />
      )}
    </Section>
  );
}

function TokenTable({ onRevoke }: { onRevoke: (token: Token) => void }) {
  const { data, dataUpdatedAt, error, refetch } = useList<Token>("tokens/");
  if (!data) return error ? <ErrorState error={error} onRetry={refetch} /> : <Loading />;
  if (!data.length) {
    return (
      <Empty icon={KeySquare} title={t("No tokens yet")}>
        <a href="/api/docs/">{t("See what the API can do")}</a>
      </Empty>
    );
  }
  return (
    <Table stacks label={t("API tokens")}>
      <thead>
        <tr>
          <th>{t("Name")}</th>
          {can("admin") && <th>{t("Acts as")}</th>}
          <th>{t("Made")}</th>
          <th>{t("Last used")}</th>
          <th>{t("Expires")}</th>
          <ActionsHeader />
        </tr>
      </thead>
      <tbody>
        {data.map((token) => (
          <tr key={token.id}>
            <th scope="row">{token.name}</th>
            {can("admin") && <td>{token.username}</td>}
            <td className="muted">{formatDay(token.created_at)}</td>
            <td className="muted">{token.used_on ? formatDay(`${token.used_on}T00:00`) : t("Never")}</td>
            <td className="muted">
              <Expiry at={token.expires_at} now={dataUpdatedAt} />
            </td>
            <td>
              <div className="settings-actions">
                <Button
                  size="small"
                  aria-label={t("Revoke {name}", { name: token.name })}
                  onClick={() => onRevoke(token)}
                >
                  {t("Revoke")}
                </Button>
              </div>
            </td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

function Expiry({ at, now }: { at: string; now: number }) {
  const left = Date.parse(at) - now;
  if (left <= 0) return <Chip tone="bad">{t("Expired")}</Chip>;
  return left < SOON_MS ? <Chip tone="warn">{formatDay(at)}</Chip> : formatDay(at);
}

function TokenDialog({ onMade, onClose }: { onMade: (secret: string) => void; onClose: () => void }) {
  const [name, setName] = useState("");
  const [days, setDays] = useState("90");
  const making = useChange(
    () => api.post<{ token: string }>("tokens/", { name, days: Number(days) }),
    ({ token }) => onMade(token),
  );
  return (
    <FormDialog title={t("Make a token")} submitLabel={t("Make it")} mutation={making} onClose={onClose}>
      <Field
        label={t("Name")}
        help={t("Say which program will use it.")}
        error={errorAt(making.error, "name")}
        required
      >
        <Input value={name} onChange={({ target }) => setName(target.value)} />
      </Field>
      <Field label={t("Expires after")}>
        <Select
          value={days}
          options={LIFETIMES.map((value) => ({ value, label: t("{count} days", { count: value }) }))}
          onChange={setDays}
        />
      </Field>
    </FormDialog>
  );
}
