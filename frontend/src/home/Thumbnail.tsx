import type { FlowDocument, NodeTypes } from "../api/flow";
import { boxesOf, CARD } from "../canvas/scene/boxes";
import { around, bottom, centre, type Box } from "../canvas/scene/geometry";
import { usePositioned } from "../canvas/usePositioned";

/** The shape of a flow, too small for words. */
export function Thumbnail({ document, types }: { document: FlowDocument; types: NodeTypes }) {
  const placed = usePositioned(document, types);
  if (!placed) return null;
  const boxes = boxesOf(placed, types);
  const { x, y, width, height } = around([...boxes.values()]);
  return (
    <svg viewBox={`${x} ${y} ${width} ${height}`} aria-hidden>
      {document.nodes.map(({ id, type }) => (
        <Card key={id} box={boxes.get(id)!} family={types[type]?.family} isLoop={types[type]?.container} />
      ))}
      {document.edges.map(({ id, from, to }) => (
        <path key={id} className="gallery-edge" d={curve(boxes.get(from)!, boxes.get(to)!)} />
      ))}
    </svg>
  );
}

function Card({ box, family, isLoop }: { box: Box; family?: string; isLoop?: boolean }) {
  const middle = box.y + CARD.height / 2;
  return (
    <g className={family}>
      <rect className={isLoop ? "gallery-loop" : "gallery-node"} {...box} rx={16} />
      <rect className="gallery-tile" x={box.x + 18} y={middle - 13} width={26} height={26} rx={8} />
      <rect className="gallery-words" x={box.x + 62} y={middle - 6} width={CARD.width / 2} height={12} rx={6} />
    </g>
  );
}

function curve(from: Box, to: Box): string {
  const [startX, endX, halfway] = [centre(from).x, centre(to).x, (bottom(from) + to.y) / 2];
  return `M${startX} ${bottom(from)} C${startX} ${halfway} ${endX} ${halfway} ${endX} ${to.y}`;
}
