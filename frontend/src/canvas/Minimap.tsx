import { useMemo, useSyncExternalStore, type PointerEvent } from "react";
import type { Viewport } from "./drawing/Viewport";
import { followPointer } from "./pointer";
import { encloses, grown } from "./scene/geometry";
import { boundsOf, type Scene } from "./scene/scene";

function outlines(scene: Scene) {
  const nodes = [...scene.nodes.values()];
  const rectangles = (loops: boolean) =>
    nodes
      .filter((node) => (node.form === "loop") === loops)
      .map(({ box }) => `M${box.x} ${box.y}h${box.width}v${box.height}h${-box.width}z`);
  const lines = scene.edges.map((edge) => `M${edge.points.map(({ x, y }) => `${x} ${y}`).join("L")}`);
  return {
    bounds: boundsOf(scene),
    cards: rectangles(false).join(""),
    lines: [...lines, ...rectangles(true)].join(""),
  };
}

/** The whole flow as two paths, with a frame round what is in sight. Shown only while some of it is not. */
export function Minimap({ scene, viewport }: { scene: Scene; viewport: Viewport }) {
  useSyncExternalStore(viewport.subscribe, viewport.view);
  const { bounds, cards, lines } = useMemo(() => outlines(scene), [scene]);
  const { visible } = viewport;
  const { x, y, width, height } = grown(bounds, Math.max(bounds.width, bounds.height) / 8);

  function steer(press: PointerEvent<SVGSVGElement>) {
    const toCanvas = press.currentTarget.getScreenCTM()!.inverse();
    const go = (event: MouseEvent) =>
      viewport.centreOn(new DOMPoint(event.clientX, event.clientY).matrixTransform(toCanvas));
    followPointer(press.nativeEvent, { onClick: go, onMove: go });
  }

  if (scene.nodes.size === 0 || encloses(visible, bounds)) return null;
  return (
    <svg className="canvas-minimap float" viewBox={`${x} ${y} ${width} ${height}`} aria-hidden onPointerDown={steer}>
      <path className="canvas-minimap-lines" d={lines} />
      <path className="canvas-minimap-cards" d={cards} />
      <rect {...visible} />
    </svg>
  );
}
