import { useState } from "react";
import { Link } from "wouter";
import { useNodeTypes, type FlowDocument, type NodeTypes } from "../api/flow";
import { FlowView, type Selected } from "../canvas/FlowView";
import { checkSentence, failureSentence } from "../fields/sentence";
import { t } from "../i18n";
import { Chip, classes, ErrorState, Loading, Notice, StatusBadge } from "../kit";
import { runLink, useRunDocument } from "../runs/api";
import { useCompared, type Compared } from "./api";
import { Differences } from "./Differences";
import { bothPaths, type Shown } from "./paths";
import { causeSentence, passName } from "./wording";
import "./comparison.css";

interface Props {
  /** Where the API gives the comparison. */
  path: string;
  before: { name: string; runId: number };
  after: { name: string; runId?: number; document: FlowDocument };
}

/** Two runs, or a run and what a draft would have made of it. */
export function Comparison({ path, before, after }: Props) {
  const [compared, document, types] = [useCompared(path), useRunDocument(before.runId), useNodeTypes()];
  const failed = [compared, document, types].find(({ error }) => error);
  if (failed) return <ErrorState error={failed.error} onRetry={failed.refetch} />;
  if (!compared.data || !document.data || !types.data) return <Loading />;
  return (
    <SideBySide
      compared={compared.data}
      before={{ ...before, ...compared.data.before, document: document.data }}
      after={{ ...after, ...compared.data.after }}
      types={types.data}
    />
  );
}

function SideBySide({
  compared,
  before,
  after,
  types,
}: {
  compared: Compared;
  before: Shown;
  after: Shown;
  types: NodeTypes;
}) {
  const { cause, gap } = compared;
  const [drawing] = useState(() => bothPaths(before, after, cause, types));
  const [selected, setSelected] = useState<Selected | null>(cause?.node ? { kind: "node", id: cause.node.id } : null);
  const selectedNode = selected?.kind === "node" ? selected.id : null;
  return (
    <div className="comparison-view">
      <div className="comparison-canvas">
        <FlowView {...drawing} selected={selected} onSelect={setSelected} focus={selectedNode} />
      </div>
      <section className="comparison-panel" aria-label={t("Side by side")}>
        <h2>{cause ? causeSentence(cause, types) : t("The same path, and the same result")}</h2>
        <Outcome side={before} tone="bad" />
        <Outcome side={after} tone="warn" />
        {gap && gap.reason !== cause?.reason && (
          <Notice title={t("The replay stops here")}>{causeSentence(gap, types)}</Notice>
        )}
        <Differences
          compared={compared}
          before={before}
          after={after}
          selected={selectedNode}
          onSelect={(id) => setSelected({ kind: "node", id })}
        />
      </section>
    </div>
  );
}

function Outcome({ side, tone }: { side: Shown; tone: "bad" | "warn" }) {
  const { name, runId, status, error, parting, document } = side;
  return (
    <div className={classes("comparison-side", tone)}>
      <div className="row">
        <h3>{runId ? <Link href={runLink(runId, parting?.seq)}>{name}</Link> : name}</h3>
        <span className="muted">{parting && passName(parting.passes)}</span>
        <span className="push">{status ? <StatusBadge status={status} /> : <Chip>{t("End not known")}</Chip>}</span>
      </div>
      {parting?.checks.map((check, index) => (
        <p key={index}>{checkSentence(check, document)}</p>
      ))}
      {error && <p>{failureSentence(error, document)}</p>}
    </div>
  );
}
