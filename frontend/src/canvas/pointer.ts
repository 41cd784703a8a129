/** Follows a pressed pointer until it is a click, a finished drag or a cancelled one. */

export interface Gesture {
  onClick?: (event: PointerEvent) => void;
  onMove?: (event: PointerEvent) => void;
  onDrop?: (event: PointerEvent) => void;
  /** Always last, also after Escape or a lost pointer. */
  onEnd?: () => void;
}

/** A hand is not steady: a press that moves less than this is a click. */
const SLOP = 4;

export function followPointer(press: PointerEvent, { onClick, onMove, onDrop, onEnd }: Gesture): void {
  if (press.button !== 0) return;
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let dragging = false;
  const end = () => {
    listening.abort();
    onEnd?.();
  };
  const track = (event: PointerEvent) => {
    if (event.pointerId !== press.pointerId) return;
    dragging ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > SLOP;
    if (dragging) onMove?.(event);
  };
  const release = (event: PointerEvent) => {
    if (event.pointerId !== press.pointerId) return;
    track(event);
    (dragging ? onDrop : onClick)?.(event);
    end();
  };
  const escape = (event: KeyboardEvent) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    end();
  };
  window.addEventListener("pointermove", track, options);
  window.addEventListener("pointerup", release, options);
  window.addEventListener("pointercancel", end, options);
  window.addEventListener("keydown", escape, options);
}
