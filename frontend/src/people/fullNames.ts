/** A flow names people by username, and its cards show their full names. */
import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { api, type Paged } from "../api/client";
import type { FlowDocument, NodeTypes } from "../api/flow";
import { readAssignees, type FullNames } from "./assignees";

export interface Person {
  username: string;
  name: string;
  groups: string[];
}

const MOST_LOOKED_UP = 50;

export const findPeople = async (query: Record<string, string> | string[][]) =>
  (await api.get<Paged<Person>>(`people/?${new URLSearchParams(query)}`)).results;

export function useFullNames(document: FlowDocument, types: NodeTypes): FullNames | undefined {
  const asked = document.nodes.flatMap(({ type, config }) =>
    (types[type]?.fields ?? []).flatMap(({ kind, name }) => (kind === "people" && readAssignees(config?.[name])) || []),
  );
  const named = asked.filter(({ by, name }) => by !== "group" && by !== "role" && name && !name.includes("${"));
  const query = [...new Set(named.map(({ name }) => name))].slice(0, MOST_LOOKED_UP).map((name) => ["username", name]);
  return useQuery({
    queryKey: ["people", "full names", query],
    queryFn: query.length
      ? async () => new Map((await findPeople(query)).map(({ username, name }) => [username, name]))
      : skipToken,
    placeholderData: keepPreviousData,
  }).data;
}
