import { ChevronLeft, ChevronRight } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { valueLabel } from "../fields/values/labels";
import { t, tPhrase } from "../i18n";
import { formatNumber } from "../i18n/format";
import { Chip, ErrorState, IconButton, Loading, Segmented, StatusBadge, Table } from "../kit";
import { runLink } from "../runs/api";
import { useRows, type Batch, type BatchRow } from "./api";
import { countOf, NOT_STARTED, SHARES } from "./Progress";

const COLUMNS_SHOWN = 4;

export function RowList({ batch }: { batch: Batch }) {
  const [chosen, setChosen] = useState("");
  /** The line that each page so far began after. */
  const [trail, setTrail] = useState([0]);
  const shares = [...SHARES, NOT_STARTED].filter((share) => countOf(batch, share) > 0 || share.name === chosen);
  const statuses = shares.find(({ name }) => name === chosen)?.statuses ?? [];
  const { data, error, refetch } = useRows(batch, statuses, trail.at(-1)!);
  const options = shares.map((share) => ({
    value: share.name,
    label: `${share.name} ${formatNumber(countOf(batch, share))}`,
  }));

  function choose(name: string) {
    setChosen(name);
    setTrail([0]);
  }

  return (
    <>
      <div className="row batch-filter">
        <Segmented
          label={t("Rows to show")}
          value={chosen}
          options={[{ value: "", label: t("All") }, ...options]}
          onChange={choose}
        />
        <IconButton
          className="push"
          icon={ChevronLeft}
          label={t("Previous page")}
          disabled={trail.length === 1}
          onClick={() => setTrail(trail.slice(0, -1))}
        />
        <IconButton
          icon={ChevronRight}
          label={t("Next page")}
          disabled={!data?.next}
          onClick={() => setTrail([...trail, data!.results.at(-1)!.line])}
        />
      </div>
      {data ? (
        <div className="batch-rows">
          <Table stacks label={t("Rows")}>
            <thead>
              <tr>
                <th>{t("Line")}</th>
                <th>{t("Status")}</th>
                {batch.headings.slice(0, COLUMNS_SHOWN).map((heading) => (
                  <th key={heading}>{heading}</th>
                ))}
                <th>{t("Outcome")}</th>
              </tr>
            </thead>
            <tbody>
              {data.results.map((row) => (
                <Row key={row.line} row={row} />
              ))}
            </tbody>
          </Table>
        </div>
      ) : error ? (
        <ErrorState error={error} onRetry={refetch} />
      ) : (
        <Loading />
      )}
    </>
  );
}

function Row({ row: { line, status, run, cells, outcome, error } }: { row: BatchRow }) {
  return (
    <tr>
      <td>
        {run ? (
          <Link href={runLink(run)} aria-label={t("The run of line {line}", { line })}>
            {line}
          </Link>
        ) : (
          line
        )}
      </td>
      <td>
        {status === "left_out" ? (
          <Chip tone="warn">{t("Left out")}</Chip>
        ) : status === "not_started" ? (
          <Chip>{t("Not started")}</Chip>
        ) : (
          <StatusBadge status={status} />
        )}
      </td>
      {cells.slice(0, COLUMNS_SHOWN).map((cell, at) => (
        <td key={at}>{cell !== null && valueLabel(cell)}</td>
      ))}
      <td className="batch-outcome">{error ? tPhrase(error) : outcome}</td>
    </tr>
  );
}
