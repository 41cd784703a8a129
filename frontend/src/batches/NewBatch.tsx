import { useMutation } from "@tanstack/react-query";
import { Play, TriangleAlert } from "lucide-react";
import { useState } from "react";
import { Link, useLocation } from "wouter";
import { api } from "../api/client";
import type { DeclaredInput } from "../api/flow";
import { Fold } from "../fields/settings/Fold";
import { keyLabel, valueLabel } from "../fields/values/labels";
import type { FileValue } from "../files/file";
import { plural, t, tPhrase } from "../i18n";
import { Button, Checkbox, errorMessage, Loading, Notice, Select, Table } from "../kit";
import { batchLink, usePreview, type Batch, type Preview, type Source } from "./api";
import { ReadingOptions } from "./ReadingOptions";

/** How the file reads, for the user to check and mend before anything runs. */
export function NewBatch({ flowId, file }: { flowId: number; file: FileValue }) {
  const [, navigate] = useLocation();
  const [source, setSource] = useState<Source>({ file });
  const [skipsBad, setSkipsBad] = useState(false);
  const { data: preview, error, isFetching, refetch } = usePreview(flowId, source);
  const start = useMutation({
    mutationFn: ({ version }: Preview) =>
      api.post<Batch>(`flows/${flowId}/batches/`, { ...source, version, skip_bad_rows: skipsBad }),
    onSuccess: (batch) => navigate(batchLink(batch)),
    onError: () => refetch(),
  });

  function change(changes: Partial<Source>) {
    setSkipsBad(false); // Other rows may be the bad ones now.
    setSource({ ...source, ...changes });
  }

  const options = <ReadingOptions source={source} onChange={change} />;
  if (error) {
    return (
      <>
        <Notice tone="bad">{errorMessage(error)}</Notice>
        {options}
        {source.columns && (
          <Button className="push" onClick={() => change({ columns: undefined })}>
            {t("Choose the columns again")}
          </Button>
        )}
      </>
    );
  }
  if (!preview) return <Loading label={t("Reading the file…")} />;
  const { good, bad, missing, earlier, notes } = preview;
  return (
    <>
      {earlier && (
        <Notice tone="warn" icon={TriangleAlert}>
          {t("This very file has been run before, and its rows would run again.")}{" "}
          <Link href={batchLink({ flow: flowId, id: earlier })}>{t("See that time")}</Link>
        </Notice>
      )}
      {notes.length > 0 && <Notice>{notes.map(tPhrase).join(" ")}</Notice>}
      <Columns
        preview={preview}
        onChoose={(name, heading) => change({ columns: { ...source.columns, [name]: heading } })}
      />
      {missing.length > 0 ? (
        <Notice tone="bad">{t("Choose a column for each input that is marked.")}</Notice>
      ) : (
        bad > 0 && <Faults preview={preview} />
      )}
      {good + bad === 0 && <Notice tone="bad">{t("The file has headings, but no rows.")}</Notice>}
      <Fold
        title={t("How to read the file")}
        startsOpen={Object.keys(source).some((key) => key !== "file" && key !== "columns")}
      >
        {options}
      </Fold>
      {start.error && <Notice tone="bad">{errorMessage(start.error)}</Notice>}
      <div className="row batch-start">
        {bad > 0 && good > 0 && (
          <Checkbox
            label={plural(bad, "Leave out this row", "Leave out these {count} rows")}
            checked={skipsBad}
            onChange={setSkipsBad}
          />
        )}
        <small className="push">{t("These are real runs of version {number}.", { number: preview.version })}</small>
        <Button
          variant="primary"
          icon={Play}
          busy={start.isPending || isFetching}
          disabled={good === 0 || (bad > 0 && !skipsBad)}
          onClick={() => start.mutate(preview)}
        >
          {plural(good, "Start {count} run", "Start {count} runs")}
        </Button>
      </div>
    </>
  );
}

/** A column for each input, over the first rows as the flow would get them. */
function Columns({
  preview,
  onChoose,
}: {
  preview: Preview;
  onChoose: (name: string, heading: string | null) => void;
}) {
  const { headings, columns, missing, rows, good } = preview;
  const inputs = preview.inputs.length
    ? preview.inputs
    : headings.map((name): DeclaredInput => ({ name, label: name }));
  const options = [{ value: "", label: t("No column") }, ...headings.map((value) => ({ value, label: value }))];
  return (
    <div className="batch-rows">
      <Table label={t("The first rows")}>
        <thead>
          <tr>
            <th>{t("Line")}</th>
            {inputs.map(({ name, label, required }) => (
              <th key={name}>
                <label className="batch-column">
                  <b>
                    {label || keyLabel(name)}
                    {required && " *"}
                  </b>
                  <Select
                    aria-label={t("Column for {name}", { name: label || keyLabel(name) })}
                    aria-invalid={missing.includes(name)}
                    value={columns[name] ?? ""}
                    options={options}
                    onChange={(heading) => onChoose(name, heading || null)}
                  />
                </label>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ line, input }) => (
            <tr key={line}>
              <td className="muted">{line}</td>
              {inputs.map(({ name }) => (
                <td key={name} className="batch-cell">
                  {input[name] != null && valueLabel(input[name])}
                </td>
              ))}
            </tr>
          ))}
          {good > rows.length && (
            <tr>
              <td className="muted" colSpan={inputs.length + 1}>
                {plural(good - rows.length, "and {count} more row", "and {count} more rows")}
              </td>
            </tr>
          )}
        </tbody>
      </Table>
    </div>
  );
}

function Faults({ preview: { bad, faults } }: { preview: Preview }) {
  return (
    <Notice tone="warn" icon={TriangleAlert} title={plural(bad, "{count} row cannot run", "{count} rows cannot run")}>
      <ul className="batch-faults" tabIndex={0} aria-label={t("Rows that cannot run")}>
        {faults.map((fault) => (
          <li key={fault.line}>{tPhrase(fault)}</li>
        ))}
        {bad > faults.length && <li>{plural(bad - faults.length, "and {count} more row", "and {count} more rows")}</li>}
      </ul>
    </Notice>
  );
}
