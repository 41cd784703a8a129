import { useEffect, useEffectEvent, useMemo, useState, type KeyboardEvent } from "react";
import { useNodeTypes, type FlowDocument, type NodeTypes } from "../api/flow";
import type { Part } from "../document/structure";
import { ErrorState, Loading } from "../kit";
import { useFullNames } from "../people/fullNames";
import { Canvas } from "./Canvas";
import type { Viewport } from "./drawing/Viewport";
import type { States } from "./marks";
import { nextInOrder } from "./navigation";
import { followPointer } from "./pointer";
import { findShape, sceneOf } from "./scene/scene";
import { wordingOf } from "./scene/wording";
import { usePositioned } from "./usePositioned";

export type { States } from "./marks";

export interface Selected {
  kind: "node" | "edge";
  id: string;
}

interface Props {
  document: FlowDocument;
  nodeStates?: States;
  edgeStates?: States;
  selected?: Selected | null;
  onSelect?: (selected: Selected | null) => void;
  /** A node's id. Whenever it changes, that node is brought into sight. */
  focus?: string | null;
}

/** A flow to look at, not to edit: a run or a version. It fills its parent. */
export function FlowView(props: Props) {
  const types = useNodeTypes();
  if (types.error) return <ErrorState error={types.error} onRetry={types.refetch} />;
  return types.data ? <Positioned {...props} types={types.data} /> : <Loading />;
}

function Positioned(props: Props & { types: NodeTypes }) {
  const document = usePositioned(props.document, props.types);
  return document ? <Drawn {...props} document={document} /> : <Loading />;
}

function Drawn({ document, types, nodeStates, edgeStates, selected, onSelect, focus }: Props & { types: NodeTypes }) {
  const [viewport, setViewport] = useState<Viewport>();
  const names = useFullNames(document, types);
  const scene = useMemo(() => sceneOf(document, types, wordingOf(document, types, names)), [document, types, names]);
  const overlay = useMemo(
    () => ({ selection: selected ? [selected] : [], nodeStates, edgeStates }),
    [selected, nodeStates, edgeStates],
  );
  const select = (part?: Part) => onSelect?.(part && part.kind !== "note" ? { kind: part.kind, id: part.id } : null);

  const reveal = useEffectEvent((id: string) => {
    const shape = findShape(scene, { kind: "node", id });
    if (shape) viewport?.reveal(shape.box);
  });
  useEffect(() => {
    if (focus) reveal(focus);
  }, [focus, viewport]);

  // Left and Right are left to the page, where they work the replay.
  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Escape") select();
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    const next = nextInOrder({ ...scene, notes: [] }, selected ?? undefined, event.key === "ArrowDown" ? 1 : -1);
    if (!next) return;
    select(next);
    viewport?.reveal(next.box);
  }

  return (
    <Canvas
      scene={scene}
      overlay={overlay}
      types={types}
      surface={{ onKeyDown }}
      onReady={setViewport}
      onPress={({ part, event }) => followPointer(event, { onClick: () => select(part) })}
      onBlankPress={(event) => followPointer(event, { onClick: () => select() })}
    />
  );
}
