/** @jsxRuntime classic */
/** @jsx h */
import { BaseEdge, h, type BaseEdgeModel, type GraphModel } from "@logicflow/core";
import { t } from "../../i18n";
import type { Mark } from "../marks";
import { middleOf } from "../scene/captions";
import { bottom, centre, type Point } from "../scene/geometry";
import { pathData } from "../scene/routing";
import type { EdgeShape } from "../scene/scene";
import { CAPTION } from "../scene/wording";
import { stateName } from "../states";
import { lookOf, reportPress } from "./models";
import { at, Badge, markAttributes, Plus, ProblemFlag } from "./ornaments";

const ARROW = { length: 9, halfWidth: 5, gap: 1 };
const PORT_RADIUS = 4;

function CaptionPill({ caption }: { caption: NonNullable<EdgeShape["caption"]> }) {
  const { width, height, order } = caption;
  const indent = order ? CAPTION.orderWidth : 0;
  return (
    <g class="canvas-caption" transform={at(caption)}>
      <title>{caption.text}</title>
      <rect width={width} height={height} rx={height / 2} />
      {order && (
        <g class="canvas-order" transform={at({ x: 15, y: height / 2 })}>
          <circle r={9} />
          <text>{order}</text>
        </g>
      )}
      <text x={(width + indent) / 2} y={height / 2}>
        {caption.shown}
      </text>
    </g>
  );
}

/** Every route arrives downwards. The line is cut short at both ends, to stay off the port and the arrow's point. */
function line(points: readonly Point[]) {
  const { x, y } = points.at(-1)!;
  const [port, turn = port] = points as [Point, Point?];
  const rim = {
    x: port.x + PORT_RADIUS * Math.sign(turn.x - port.x),
    y: port.y + PORT_RADIUS * Math.sign(turn.y - port.y),
  };
  return {
    path: pathData(points.with(0, rim).with(-1, { x, y: y - ARROW.length })),
    arrow: `M${x} ${y - ARROW.gap}l${-ARROW.halfWidth} ${-ARROW.length}h${2 * ARROW.halfWidth}z`,
  };
}

function Ends({ shape, graph }: { shape: EdgeShape; graph: GraphModel }) {
  const ends = { source: shape.points[0]!, target: shape.points.at(-1)! };
  return (
    <g>
      {(["source", "target"] as const).map((name) => (
        <g
          key={name}
          class="canvas-end"
          data-end={name}
          transform={at(ends[name])}
          onPointerDown={reportPress(graph, shape, { name })}
        >
          <title>{t("Drag to reconnect")}</title>
          <circle class="canvas-reach" r={12} />
          <circle class="canvas-dot" r={5} />
        </g>
      ))}
    </g>
  );
}

const describe = (shape: EdgeShape, mark: Mark) =>
  [
    t("Edge from {from} to {to}", shape.names),
    shape.caption?.text,
    stateName(mark.state),
    mark.badge,
    mark.problem?.text,
  ]
    .filter(Boolean)
    .join(", ");

export class EdgeView extends BaseEdge<{ model: BaseEdgeModel; graphModel: GraphModel }> {
  render() {
    const { model, graphModel: graph } = this.props;
    const look = lookOf<EdgeShape>(model);
    const { shape, mark } = look;
    const { path, arrow } = line(shape.points);
    const { caption } = shape;
    const middle = caption ? centre(caption) : middleOf(shape.points);
    const reach = caption ? caption.width / 2 : 0;
    // Beside the line, so that a click on the line still selects it.
    const upright = shape.points.some((point) => point.x === middle.x);
    const plus =
      caption || upright ? { x: middle.x + Math.max(reach + 13, 20), y: middle.y } : { x: middle.x, y: middle.y + 20 };
    return (
      <g
        class="canvas-edge"
        data-edge-id={shape.id}
        data-from={shape.from}
        data-to={shape.to}
        aria-label={describe(shape, mark)}
        {...markAttributes(look)}
        onPointerDown={reportPress(graph, shape)}
      >
        <path class="canvas-glow" d={path} />
        <path class="canvas-line" d={path} />
        <path class="canvas-arrow" d={arrow} />
        {caption && <CaptionPill caption={caption} />}
        {mark.badge && <Badge centred x={middle.x} y={caption ? bottom(caption) + 8 : middle.y} text={mark.badge} />}
        <ProblemFlag x={middle.x - reach - 16} y={middle.y} problem={mark.problem} />
        <g class="canvas-insert" onPointerDown={reportPress(graph, shape, { name: "insert" })}>
          <circle class="canvas-reach" cx={plus.x} cy={plus.y} r={14} />
          <Plus {...plus} hint={t("Add a node here")} />
        </g>
        {mark.selected && <Ends shape={shape} graph={graph} />}
      </g>
    );
  }
}
