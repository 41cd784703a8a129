import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { use, useState } from "react";
import { api } from "../../api/client";
import type { Value } from "../../api/json";
import { ErrorState, Loading } from "../../kit";
import type { Aside } from "../playback/entries";
import { Pager } from "./Pager";
import { inWords, PAGE_SIZE, Rows, rowsOf, RunIdContext } from "./ValueView";

const TEXT_PAGE_SIZE = 4000;

interface Slice {
  kind: "list" | "object" | "text" | "value";
  total: number;
  value: Value;
}

/** A value that was too large for the log, a page at a time. */
export function StoredValue({ aside }: { aside: Aside }) {
  const runId = use(RunIdContext);
  const [offset, setOffset] = useState(0);
  const [size, setSize] = useState(PAGE_SIZE);
  const path = `runs/${runId}/values/${aside.digest}/?offset=${offset}&limit=${size}`;
  const { data, error, refetch } = useQuery({
    queryKey: ["run-value", path],
    queryFn: () => api.get<Slice>(path),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
  if (data?.kind === "text" && size !== TEXT_PAGE_SIZE) setSize(TEXT_PAGE_SIZE);
  if (error) return <ErrorState error={error} onRetry={refetch} />;
  if (!data) return <Loading />;
  const rows = rowsOf(data.value, offset);
  return (
    <div className="value-box">
      {rows.length > 0 ? <Rows rows={rows} /> : <div className="value-alone">{inWords(data.value)}</div>}
      <Pager offset={offset} size={size} total={data.total} onChange={setOffset} />
    </div>
  );
}
