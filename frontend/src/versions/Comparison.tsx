import { useMemo, useState, type ReactNode } from "react";
import type { Flow, FlowDocument, NodeTypes } from "../api/flow";
import { FlowView, type Selected } from "../canvas/FlowView";
import { t } from "../i18n";
import { ErrorState, Loading } from "../kit";
import { ChangeList } from "./ChangeList";
import { changesOf } from "./changes";
import { diff, type Difference } from "./diff";
import { overlay } from "./overlay";
import { useDocument, type Point } from "./queries";

interface Props {
  flow: Flow;
  types: NodeTypes;
  shown: Point;
  against: Point;
  /** The top of the side panel. */
  children: ReactNode;
}

/** The canvas with what changed marked on it, and the same in words. */
export function Comparison({ flow, types, shown, against, children }: Props) {
  const [newer, older] = [useDocument(flow, shown), useDocument(flow, against)];
  const [selected, setSelected] = useState<Selected | null>(null);
  const compared = useMemo(
    () => newer.document && older.document && compare(older.document, newer.document, types),
    [older.document, newer.document, types],
  );
  const failed = [newer, older].find(({ error }) => error);
  return (
    <>
      <div className="versions-canvas">
        {compared ? (
          <FlowView
            key={`${shown} ${against}`}
            {...compared.drawing}
            selected={selected}
            focus={
              selected?.kind === "edge"
                ? compared.drawing.document.edges.find(({ id }) => id === selected.id)?.from
                : selected?.id
            }
            onSelect={setSelected}
          />
        ) : failed ? (
          <ErrorState error={failed.error} onRetry={failed.refetch} />
        ) : (
          <Loading />
        )}
      </div>
      <section className="versions-panel" aria-label={t("Changes")}>
        <div className="stack">{children}</div>
        {compared && shown !== against && (
          <ChangeList changes={compared.changes} moved={compared.moved} selected={selected} onSelect={setSelected} />
        )}
      </section>
    </>
  );
}

function compare(older: FlowDocument, newer: FlowDocument, types: NodeTypes) {
  const found = diff(older, newer);
  const states = (parts: Difference<unknown>[]) => Object.fromEntries(parts.map(({ id, state }) => [id, { state }]));
  return {
    drawing: {
      document: overlay(newer, found, types),
      nodeStates: states(found.nodes),
      edgeStates: states(found.edges),
    },
    changes: changesOf(found, older, newer, types),
    moved: found.moved,
  };
}
