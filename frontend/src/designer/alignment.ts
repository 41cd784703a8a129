/** Lining things up: on request, and by snapping while they are dragged. */
import type { FlowDocument, NodeTypes } from "../api/flow";
import { around, bottom, centre, onGrid, right, type Box, type Point } from "../canvas/scene/geometry";
import { moveBy } from "../document/edits";
import { idsOf, type Part } from "../document/structure";
import { outermost } from "../document/wiring";
import { extentOf, nodeParts } from "./placement";

export type Alignment = "left" | "centre" | "right" | "top" | "middle" | "bottom";

const LINES: Record<Alignment, { axis: "x" | "y"; of: (box: Box) => number }> = {
  left: { axis: "x", of: (box) => box.x },
  centre: { axis: "x", of: (box) => centre(box).x },
  right: { axis: "x", of: right },
  top: { axis: "y", of: (box) => box.y },
  middle: { axis: "y", of: (box) => centre(box).y },
  bottom: { axis: "y", of: bottom },
};

function piecesOf(document: FlowDocument, parts: readonly Part[], types: NodeTypes) {
  const nodes = nodeParts(outermost(document, idsOf(parts, "node")));
  const pieces = [...nodes, ...parts.filter((part) => part.kind === "note")];
  return pieces.map((part) => ({ part, box: extentOf(document, [part], types) }));
}

export function align(document: FlowDocument, parts: readonly Part[], how: Alignment, types: NodeTypes): FlowDocument {
  const { axis, of } = LINES[how];
  const pieces = piecesOf(document, parts, types);
  const line = Math.round(of(around(pieces.map(({ box }) => box))));
  return pieces.reduce(
    (result, { part, box }) => moveBy(result, [part], { x: 0, y: 0, [axis]: line - of(box) }),
    document,
  );
}

/** Makes the gaps equal. The first and the last stay where they are. */
export function distribute(
  document: FlowDocument,
  parts: readonly Part[],
  axis: "x" | "y",
  types: NodeTypes,
): FlowDocument {
  const size = axis === "x" ? "width" : "height";
  const pieces = piecesOf(document, parts, types).sort((a, b) => a.box[axis] - b.box[axis]);
  const whole = around(pieces.map(({ box }) => box));
  const gap = (whole[size] - pieces.reduce((sum, { box }) => sum + box[size], 0)) / Math.max(1, pieces.length - 1);
  let next = whole[axis];
  return pieces.reduce((result, { part, box }) => {
    const by = Math.round(next) - box[axis];
    next += box[size] + gap;
    return moveBy(result, [part], { x: 0, y: 0, [axis]: by });
  }, document);
}

/** Where a dragged box settles: in line with another within `reach`, or else on the grid. Guides show with which. */
export function snap(box: Box, others: readonly Box[], reach: number): { at: Point; guides: [Point, Point][] } {
  const nearest = (how: Alignment) => {
    const off = (other: Box) => LINES[how].of(other) - LINES[how].of(box);
    const away = (other: Box) => Math.abs(other.x - box.x) + Math.abs(other.y - box.y);
    const [other] = others.filter((other) => Math.abs(off(other)) <= reach).sort((a, b) => away(a) - away(b));
    return other && { other, off: off(other) };
  };
  const [column, row] = [nearest("centre"), nearest("top")];
  const at = { x: column ? Math.round(box.x + column.off) : onGrid(box.x), y: row ? row.other.y : onGrid(box.y) };
  const settled = { ...box, ...at };
  const guides: [Point, Point][] = [];
  if (column) {
    const [both, { x }] = [around([settled, column.other]), centre(settled)];
    guides.push([
      { x, y: both.y },
      { x, y: bottom(both) },
    ]);
  }
  if (row) {
    const both = around([settled, row.other]);
    guides.push([
      { x: both.x, y: at.y },
      { x: right(both), y: at.y },
    ]);
  }
  return { at, guides };
}
