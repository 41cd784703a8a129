import {
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
  type ComponentProps,
  type ReactNode,
} from "react";
import type { NodeTypes } from "../api/flow";
import { t } from "../i18n";
import { Drawing, type Reports } from "./drawing/Drawing";
import { elementId } from "./drawing/ornaments";
import type { Viewport } from "./drawing/Viewport";
import type { Overlay } from "./marks";
import { Minimap } from "./Minimap";
import { readingOrder } from "./navigation";
import { boundsOf, findShape, type Scene } from "./scene/scene";
import { Symbols } from "./Symbols";
import { ZoomControls } from "./ZoomControls";
import "./canvas.css";
import "./shapes.css";
import "./states.css";

const DOT_SPACING = 20;

interface Props extends Reports {
  scene: Scene;
  /** Drawn in place of the scene during a drag. */
  inMotion?: Scene;
  overlay: Overlay;
  types: NodeTypes;
  /** Shows the handles that add and connect nodes. */
  editable?: boolean;
  onReady: (viewport: Viewport) => void;
  /** Listeners for the drawing itself, which is one stop of the Tab key. */
  surface?: ComponentProps<"div">;
  children?: ReactNode;
}

function keepDotsInPlace({ element, view }: Viewport) {
  const { x, y, scale } = view();
  const spacing = DOT_SPACING * scale * 2 ** Math.max(0, Math.ceil(Math.log2(0.6 / scale)));
  element.style.backgroundSize = `${spacing}px ${spacing}px`;
  element.style.backgroundPosition = `${x}px ${y}px`;
}

/** A scene drawn by LogicFlow, with zoom buttons and a minimap. It changes nothing: it reports what was pressed. */
export function Canvas({ scene, inMotion, overlay, types, editable, surface, children, ...listeners }: Props) {
  const container = useRef<HTMLDivElement>(null);
  const [drawing, setDrawing] = useState<Drawing>();
  const onPress = useEffectEvent(listeners.onPress);
  const onBlankPress = useEffectEvent(listeners.onBlankPress);
  const open = useEffectEvent((viewport: Viewport) => {
    const bounds = boundsOf(scene);
    viewport.open(bounds, readingOrder(scene)[0]?.box ?? bounds);
    listeners.onReady(viewport);
  });

  useLayoutEffect(() => {
    const made = new Drawing(container.current!, {
      onPress: (press) => onPress(press),
      onBlankPress: (event) => onBlankPress(event),
    });
    made.viewport.subscribe(() => keepDotsInPlace(made.viewport));
    open(made.viewport);
    setDrawing(made);
    return () => made.destroy();
  }, []);

  useEffect(() => drawing?.show(inMotion ?? scene, overlay), [drawing, scene, inMotion, overlay]);

  const current = overlay.selection.findLast((part) => findShape(scene, part));
  return (
    <div className="canvas" data-editable={editable || undefined}>
      <Symbols types={types} />
      <div
        ref={container}
        className="canvas-surface"
        role="application"
        aria-label={t("Canvas")}
        aria-description={t("The up and down arrows go through the nodes and edges.")}
        aria-activedescendant={drawing && current && elementId(current)}
        tabIndex={0}
        {...surface}
      />
      {children}
      {drawing && <ZoomControls scene={scene} viewport={drawing.viewport} />}
      {drawing && <Minimap scene={scene} viewport={drawing.viewport} />}
    </div>
  );
}
