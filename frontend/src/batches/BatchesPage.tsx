import { useQuery } from "@tanstack/react-query";
import { FileSpreadsheet } from "lucide-react";
import { useState } from "react";
import { Link, useParams } from "wouter";
import { api, can, type Paged } from "../api/client";
import { useFlow } from "../api/flow";
import { FlowFrame } from "../app/Frame";
import type { FileValue } from "../files/file";
import { FileInput } from "../files/FileInput";
import { t } from "../i18n";
import { formatAgo } from "../i18n/format";
import { Empty, ErrorState, Field, Loading, Notice, Table, useTitle } from "../kit";
import { batchLink, type Batch } from "./api";
import { NewBatch } from "./NewBatch";
import { headline, Progress } from "./Progress";
import "./batches.css";

export default function BatchesPage() {
  const flowId = Number(useParams().id);
  const { data: flow, error, refetch } = useFlow(flowId);
  const [file, setFile] = useState<FileValue>();
  useTitle(t("Run for each row of a file"));
  return (
    <FlowFrame flowId={flowId} tab="runs" title={flow?.name ?? t("Runs")}>
      {flow ? (
        <div className="page">
          <div className="page-heading">
            <div>
              <h2>{t("Run for each row of a file")}</h2>
              <p>
                {t(
                  "Each row of an Excel or CSV file becomes the input of one real run. You see the rows before any starts.",
                )}
              </p>
            </div>
          </div>
          {flow.published === null ? (
            <Notice>{t("Publish the flow first: rows run its published version.")}</Notice>
          ) : (
            can("run") && (
              <Field
                label={t("Excel or CSV file")}
                help={!file && t("It needs a line of headings, such as the names of the flow's inputs.")}
              >
                <FileInput value={file} onChange={setFile} accept=".xlsx,.xls,.xlsm,.xlsb,.ods,.csv,.tsv,.txt" />
              </Field>
            )
          )}
          {file ? <NewBatch key={file.file} flowId={flowId} file={file} /> : <Earlier flowId={flowId} />}
        </div>
      ) : error ? (
        <ErrorState error={error} onRetry={refetch} />
      ) : (
        <Loading />
      )}
    </FlowFrame>
  );
}

function Earlier({ flowId }: { flowId: number }) {
  const { data, error, refetch } = useQuery({
    queryKey: ["batches", flowId],
    queryFn: () => api.get<Paged<Batch>>(`flows/${flowId}/batches/?limit=20`),
    refetchInterval: ({ state }) => Boolean(state.data?.results.some(({ status }) => status === "running")) && 3000,
  });
  if (!data) return error ? <ErrorState error={error} onRetry={refetch} /> : <Loading />;
  if (data.results.length === 0) return <Empty icon={FileSpreadsheet} title={t("No file has been run yet")} />;
  return (
    <Table stacks label={t("Earlier files")}>
      <thead>
        <tr>
          <th>{t("Earlier files")}</th>
          <th>{t("Started by")}</th>
          <th>{t("Rows")}</th>
        </tr>
      </thead>
      <tbody>
        {data.results.map((batch) => (
          <tr key={batch.id}>
            <td>
              <Link href={batchLink(batch)}>{batch.name}</Link>
            </td>
            <td>
              {batch.requester} <small>{formatAgo(batch.created_at)}</small>
            </td>
            <td>
              <small>{headline(batch)}</small>
              <Progress batch={batch} />
            </td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
