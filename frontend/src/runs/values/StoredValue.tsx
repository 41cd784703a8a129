import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { use, useState } from "react";
import { api } from "../../api/client";

import { ErrorState, Loading } from "../../kit";
import { Aside, put, type Logged } from "../playback/entries";
import { Pager } from "./Pager";
import { inWords, PAGE_SIZE, Rows, rowsOf, RunIdContext } from "./ValueView";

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
  const query = new URLSearchParams({ path: JSON.stringify(aside.path), offset: String(offset), limit: String(size) });
  const path = `runs/${runId}/values/${aside.digest}/?${query}`;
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

function withLargeMembers({ value, aside = [] }: Slice, whole: Aside, offset: number): Logged {
  return aside.reduce((slice, { path: [key], size }) => {
    const path = [...whole.path, typeof key === "number" ? offset + key : key];
    return put(slice, [key], new Aside(whole.digest, size, path));
  }, value);
}
