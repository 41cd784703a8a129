import { useEffect, useMemo, useState } from "react";
import type { FlowDocument, NodeTypes } from "../api/flow";
import { normalised } from "../document/normalise";
import { needsLayout, tidied, withPositions } from "./scene/positions";

/** The document with a place for everything; nothing while it is being laid out. */
export function usePositioned(given: FlowDocument, types: NodeTypes): FlowDocument | undefined {
  const document = useMemo(() => normalised(given), [given]);
  const placed = useMemo(() => (needsLayout(document) ? undefined : withPositions(document, types)), [document, types]);
  const [laidOut, setLaidOut] = useState<FlowDocument>();
  useEffect(() => {
    if (placed) return;
    let wanted = true;
    tidied(document, types).then(
      (result) => wanted && setLaidOut(result),
      // Thrown while rendering, it reaches the page's error boundary.
      (error: unknown) =>
        setLaidOut(() => {
          throw error;
        }),
    );
    return () => void (wanted = false);
  }, [placed, document, types]);
  return placed ?? laidOut;
}
