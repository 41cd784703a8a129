/** Settings that name something else in the workspace. */
import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { getAll } from "../../api/client";
import { t } from "../../i18n";
import { errorMessage, Select } from "../../kit";
import type { EditorOf } from "./Setting";

type Option = { value: string; label: string };

export function CredentialSelect(editor: EditorOf<string>) {
  const credentials = useQuery({
    queryKey: ["credentials", "options"],
    queryFn: async () =>
      (await getAll<{ name: string }>("credentials/")).map(({ name }) => ({ value: name, label: name })),
  });
  return <Lookup {...editor} query={credentials} none={t("None")} />;
}

export function FlowSelect(editor: EditorOf<string>) {
  const flows = useQuery({
    queryKey: ["flows", "options"],
    queryFn: async () => {
      const all = await getAll<{ key: string; name: string; published: number | null }>("flows/?limit=1000");
      return all.map(({ key, name, published }) => ({
        value: key,
        label: published ? name : t("{name} (not published yet)", { name }),
      }));
    },
  });
  return <Lookup {...editor} query={flows} none={t("Choose…")} />;
}

function Lookup({
  label,
  value = "",
  onChange,
  query,
  none,
}: EditorOf<string> & { query: UseQueryResult<Option[]>; none: string }) {
  const known = (query.data ?? []).toSorted((one, other) => one.label.localeCompare(other.label));
  const isListed = !value || known.some((option) => option.value === value);
  const unlisted = { value, label: query.isSuccess ? t("{name} (not found)", { name: value }) : value };
  const options = [
    { value: "", label: query.isPending ? t("Loading…") : none },
    ...(isListed ? [] : [unlisted]),
    ...known,
  ];
  return (
    <>
      <Select aria-label={label} value={value} options={options} onChange={onChange} />
      {query.error && <small className="field-error">{errorMessage(query.error)}</small>}
    </>
  );
}
