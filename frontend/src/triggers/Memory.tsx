import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useDeferredValue, useState, type ReactNode } from "react";
import { Link } from "wouter";
import { api, can, type Paged } from "../api/client";
import type { Value } from "../api/json";
import { plural, t } from "../i18n";
import { formatAgo, formatDateTime } from "../i18n/format";
import { ActionsHeader, Button, ConfirmDialog, ErrorState, Loading, SearchInput, Select, Table } from "../kit";
import { runLink } from "../runs/api";
import { Cell } from "../runs/values/ValueView";
import { Section } from "../settings/Section";

const SHOWN = 20;

interface Name {
  name: string;
  count: number;
}

interface Entry {
  id: number;
  key: string;
  value: Value;
  run: number;
  written_at: string;
  expires_at: string | null;
}

/** What a flow remembers between its runs. */
export function Memory({ flowId }: { flowId: number }) {
  const [chosen, setChosen] = useState<string>();
  const { data, error, refetch } = useQuery({
    queryKey: ["memory", flowId],
    queryFn: () => api.get<Paged<Name>>(`flows/${flowId}/memory/`),
  });
  const names = data?.results ?? [];
  const shown = names.find(({ name }) => name === chosen) ?? names[0];
  const options = names.map(({ name, count }) => ({ value: name, label: `${name} (${count.toLocaleString()})` }));
  return (
    <Section title={t("Memory")} description={t("What its “Remember” and “Only once” nodes keep between runs.")}>
      {!data && (error ? <ErrorState error={error} onRetry={refetch} /> : <Loading />)}
      {data && !shown && <p className="trigger-none">{t("This flow remembers nothing.")}</p>}
      {shown && (
        <Entries flowId={flowId} {...shown}>
          <Select aria-label={t("Name")} value={shown.name} options={options} onChange={setChosen} />
        </Entries>
      )}
    </Section>
  );
}

function Entries({ flowId, name, count, children }: Name & { flowId: number; children: ReactNode }) {
  const [typed, setTyped] = useState("");
  const search = useDeferredValue(count > 1 ? typed : "");
  const [forgetting, setForgetting] = useState<{ key?: string }>();
  const { data, error, refetch } = useQuery({
    queryKey: ["memory", flowId, name, search],
    queryFn: () => {
      const query = new URLSearchParams({ name, search, limit: String(SHOWN) });
      return api.get<Paged<Entry>>(`flows/${flowId}/memory/entries/?${query}`);
    },
    placeholderData: (earlier, query) => (query?.queryKey[2] === name ? earlier : undefined),
  });
  return (
    <>
      <div className="row memory-bar">
        {children}
        {count > 1 && (
          <SearchInput label={t("Find a key")} value={typed} onChange={({ target }) => setTyped(target.value)} />
        )}
        {can("edit") && count > 1 && (
          <Button className="push" onClick={() => setForgetting({})}>
            {t("Forget all")}
          </Button>
        )}
      </div>
      {!data && (error ? <ErrorState error={error} onRetry={refetch} /> : <Loading />)}
      {data?.results.length === 0 && <p className="trigger-none">{t("No key matches.")}</p>}
      {data && data.results.length > 0 && (
        <Table stacks label={name}>
          <thead>
            <tr>
              <th>{t("Key")}</th>
              <th>{t("Value")}</th>
              <th>{t("Written")}</th>
              <th>{t("Kept until")}</th>
              {can("edit") && <ActionsHeader />}
            </tr>
          </thead>
          <tbody>
            {data.results.map((entry) => (
              <Row key={entry.id} entry={entry} onForget={() => setForgetting({ key: entry.key })} />
            ))}
          </tbody>
        </Table>
      )}
      {data?.next && <small>{t("These are the newest {count}. Search to find another.", { count: SHOWN })}</small>}
      {forgetting && (
        <Forget
          flowId={flowId}
          name={name}
          count={count}
          only={forgetting.key}
          onClose={() => setForgetting(undefined)}
        />
      )}
    </>
  );
}

function Row({ entry, onForget }: { entry: Entry; onForget: () => void }) {
  return (
    <tr className="memory-row">
      <th scope="row">{entry.key || <span className="muted">{t("none")}</span>}</th>
      <td>
        <Cell value={entry.value} />
      </td>
      <td>
        <Link href={runLink(entry.run)}>{formatAgo(entry.written_at)}</Link>
      </td>
      <td className="muted">{entry.expires_at ? formatDateTime(entry.expires_at) : t("No limit")}</td>
      {can("edit") && (
        <td>
          <Button size="small" onClick={onForget}>
            {t("Forget")}
          </Button>
        </td>
      )}
    </tr>
  );
}

function Forget({ flowId, name, count, only, onClose }: Name & { flowId: number; only?: string; onClose: () => void }) {
  const client = useQueryClient();
  const forget = useMutation({
    async mutationFn() {
      await api.post(`flows/${flowId}/memory/forget/`, { name, key: only });
      await client.invalidateQueries({ queryKey: ["memory", flowId] });
    },
    onSuccess: onClose,
  });
  const title =
    only === undefined
      ? plural(count, "Forget “{name}”?", "Forget all {count} of “{name}”?", { name })
      : t("Forget “{name}”?", { name: only || name });
  return (
    <ConfirmDialog
      title={title}
      action={t("Forget")}
      mutation={forget}
      onClose={onClose}
      description={t("Later runs will take it for new, and may do its work again. This cannot be undone.")}
    />
  );
}
