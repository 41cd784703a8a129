import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { useState, type ComponentProps } from "react";
import { t } from "../i18n";
import { errorMessage } from "../kit";
import { Combobox } from "../kit/Combobox";
import { findPeople } from "./fullNames";

const MOST_SUGGESTED = 6;

type Props = Omit<ComponentProps<"input">, "value" | "onChange"> & {
  /** A username, or empty. */
  value: string;
  onChange: (username: string) => void;
};

/** Picks a member of the workspace by name. */
export function PersonPicker({ value, onChange, ...rest }: Props) {
  const [query, setQuery] = useState<string>();
  const found = useQuery({
    queryKey: ["people", "search", query],
    queryFn: query === undefined ? skipToken : () => findPeople({ q: query, limit: String(MOST_SUGGESTED + 1) }),
    placeholderData: keepPreviousData,
  });
  const named = useQuery({
    queryKey: ["people", "named", value],
    queryFn: value ? () => findPeople({ username: value }) : skipToken,
  });
  const people = found.data ?? [];
  const name = [...(named.data ?? []), ...people].find(({ username }) => username === value)?.name;

  function note() {
    if (found.error) return errorMessage(found.error);
    if (!found.data) return t("Loading…");
    if (people.length > MOST_SUGGESTED) return t("There are more. Type to narrow the list.");
    return people.length === 0 && t("Nobody has that name.");
  }

  return (
    <Combobox
      placeholder={t("Search by name")}
      {...rest}
      chosen={name ?? (named.isSuccess ? t("{name} (not found)", { name: value }) : value)}
      query={query}
      onQuery={setQuery}
      suggestions={people.slice(0, MOST_SUGGESTED).map(({ username, name, groups }) => ({
        value: username,
        label: name,
        detail: [username === name ? [] : username, groups].flat().join(" · "),
      }))}
      note={note()}
      // Enter is quicker than the search, and the list may still be that of fewer letters.
      onChange={(username) => (username && found.isPlaceholderData ? undefined : onChange(username))}
    />
  );
}
