import { useSyncExternalStore } from "react";
import type { Viewport } from "../../canvas/drawing/Viewport";
import type { Point } from "../../canvas/scene/geometry";
import { t } from "../../i18n";
import { NodeIcon } from "../../kit";
import type { Sketch } from "../editor";
import "./sketch.css";

function curve([from, to]: [Point, Point]): string {
  const bend = Math.max(32, Math.abs(to.y - from.y) / 2);
  return `M${from.x} ${from.y}C${from.x} ${from.y + bend} ${to.x} ${to.y - bend} ${to.x} ${to.y}`;
}

/** What a drag draws over the canvas. It also keeps the pointer off the shapes below. */
export function SketchLayer({ sketch, viewport }: { sketch: Sketch; viewport: Viewport }) {
  const { x, y, scale } = useSyncExternalStore(viewport.subscribe, viewport.view);
  const { wire, marquee, guides, ghost } = sketch;
  return (
    <>
      <svg className="sketch" aria-hidden>
        <g transform={`translate(${x} ${y}) scale(${scale})`}>
          {wire && <path className="sketch-wire" d={curve(wire)} />}
          {marquee && <rect className="sketch-marquee" {...marquee} />}
          {guides?.map(([a, b], at) => (
            <path key={at} className="sketch-guide" d={`M${a.x} ${a.y}L${b.x} ${b.y}`} />
          ))}
        </g>
      </svg>
      {ghost && (
        <div className="sketch-ghost row float" style={{ left: ghost.at.x, top: ghost.at.y }}>
          <NodeIcon nodeType={ghost.type} />
          {t(ghost.type.title)}
        </div>
      )}
    </>
  );
}
