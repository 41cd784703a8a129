import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { use, useState } from "react";
import { api } from "../../api/client";

import { ErrorState, Loading } from "../../kit";
import { Aside, put, type Logged } from "../playback/entries";
import { Pager } from "./Pager";
import { PAGE_SIZE, Rows, RunIdContext } from "./ValueView";
import { inWords, rowsOf } from "./words";

const TEXT_PAGE_SIZE = 4000;

interface Slice {
  kind: "list" | "object" | "text" | "value";
  total: number;
  value: Logged;
  /** Members that are large themselves, and null in `value`. */
  aside?: { path: [string | number]; size: number }[];
}

/** A value that was too large for the log, a page at a time. */
export function StoredValue({ aside }: { aside: Aside }) {
  const runId = use(RunIdContext);
  const [offset, setOffset] = useState(0);
  const [size, setSize] = useState(PAGE_SIZE);
  const path = slicePath(runId, aside, offset, size);
  const { data, error, refetch } = useQuery({
    queryKey: ["run-value", path],
    queryFn: async () => {
      const slice = await api.get<Slice>(path);
      return { ...slice, rows: rowsOf(withLargeMembers(slice, aside, offset), offset) };
    },
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
  if (data?.kind === "text" && size !== TEXT_PAGE_SIZE) setSize(TEXT_PAGE_SIZE);
  if (error) return <ErrorState error={error} onRetry={refetch} />;
  if (!data) return <Loading />;

  return (
    <div className="value-box">
      {data.rows.length > 0 ? <Rows rows={data.rows} /> : <div className="value-alone">{inWords(data.value)}</div>}
      <Pager offset={offset} size={size} total={data.total} onChange={setOffset} />
    </div>
  );
}

const MOST_LOADED_WHOLE = 1_000_000;

/** All of a stored value, if it is small enough to show at once. */
export function useWholeValue(aside: Aside) {
  const runId = use(RunIdContext);
  const load = async (part: Aside): Promise<Logged> => {
    const { value, aside: large = [] } = await api.get<Slice>(slicePath(runId, part, 0, MOST_LOADED_WHOLE));
    const members = await Promise.all(
      large.map(({ path, size }) => load(new Aside(part.digest, size, [...part.path, ...path]))),
    );
    return large.reduce<Logged>((whole, { path }, at) => put(whole, path, members[at]!), value);
  };
  return useQuery({
    queryKey: ["run-value", runId, aside],
    queryFn: () => load(aside),
    enabled: aside.size <= MOST_LOADED_WHOLE,
    staleTime: Infinity,
  });
}

function slicePath(runId: number, { digest, path }: Aside, offset: number, limit: number): string {
  const query = new URLSearchParams({ path: JSON.stringify(path), offset: String(offset), limit: String(limit) });
  return `runs/${runId}/values/${digest}/?${query}`;
}

function withLargeMembers({ value, aside = [] }: Slice, whole: Aside, offset: number): Logged {
  return aside.reduce((slice, { path: [key], size }) => {
    const path = [...whole.path, typeof key === "number" ? offset + key : key];
    return put(slice, [key], new Aside(whole.digest, size, path));
  }, value);
}
