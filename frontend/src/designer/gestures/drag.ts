import { followPointer } from "../../canvas/pointer";
import type { Point } from "../../canvas/scene/geometry";
import type { Editor, Sketch } from "../editor";

/** Points are the canvas's. */
interface Drag {
  onClick?: (event: PointerEvent) => void;
  sketch: (point: Point, event: PointerEvent) => Sketch;
  onDrop: (point: Point, event: PointerEvent) => void;
}

/** The canvas scrolls while the pointer rests this near its border. */
const BORDER = 28;
const RESTING_MS = 250;
const PIXELS_A_FRAME = 10;

export function isOverCanvas({ viewport }: Editor, { clientX, clientY }: PointerEvent): boolean {
  const { left, top, right, bottom } = viewport.element.getBoundingClientRect();
  return clientX >= left && clientX <= right && clientY >= top && clientY <= bottom;
}

/** Follows a drag over the canvas, sketching it once a frame. Nothing is edited before the drop, and Escape cancels. */
export function drag(editor: Editor, press: PointerEvent, { onClick, sketch, onDrop }: Drag): void {
  const { viewport } = editor;
  let latest: PointerEvent | undefined;
  let sketched: Point | undefined;
  let clearOfBorderAt = press.timeStamp;
  let frame = 0;

  function scroll(event: PointerEvent, now: number) {
    const { left, top, right, bottom } = viewport.element.getBoundingClientRect();
    const push = (at: number, low: number, high: number) => (at < low + BORDER ? 1 : at > high - BORDER ? -1 : 0);
    const [x, y] = [push(event.clientX, left, right), push(event.clientY, top, bottom)];
    if (!isOverCanvas(editor, event) || !(x || y)) clearOfBorderAt = now;
    else if (now - clearOfBorderAt > RESTING_MS) viewport.pan(x * PIXELS_A_FRAME, y * PIXELS_A_FRAME);
  }

  function eachFrame(now: number) {
    frame = requestAnimationFrame(eachFrame);
    scroll(latest!, now);
    const point = viewport.toCanvas(latest!);
    if (point.x !== sketched?.x || point.y !== sketched.y) editor.sketch(sketch(point, latest!));
    sketched = point;
  }

  followPointer(press, {
    onClick,
    onMove(event) {
      latest = event;
      frame ||= requestAnimationFrame(eachFrame);
    },
    onDrop: (event) => onDrop(viewport.toCanvas(event), event),
    onEnd() {
      cancelAnimationFrame(frame);
      editor.sketch(undefined);
    },
  });
}
