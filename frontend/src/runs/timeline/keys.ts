import type { Action } from "../playback/player";

const ACTIONS: Record<string, Action> = {
  ArrowLeft: { type: "back" },
  ArrowRight: { type: "forward" },
  Home: { type: "first" },
  End: { type: "last" },
  " ": { type: "toggle" },
};

const HAS_OWN_KEYS =
  "input:not([type=range]), textarea, select, [contenteditable], [role=dialog], [role=menu], [role=tablist]";
const PRESSED_BY_SPACE = "button, summary";

/** Works the replay, unless the key belongs to the control that has the focus. */
export function handleReplayKey(event: KeyboardEvent, dispatch: (action: Action) => void): void {
  const action = ACTIONS[event.key];
  const target = event.target as Element;
  if (!action || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
  if (target.closest(HAS_OWN_KEYS) || (event.key === " " && target.closest(PRESSED_BY_SPACE))) return;
  event.preventDefault();
  dispatch(action);
}
