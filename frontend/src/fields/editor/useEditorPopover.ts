import { useEffectEvent, useLayoutEffect, useRef } from "react";

/**
 * Props for a popover that serves a text box. When it closes, the cursor goes straight back to the text, unless the
 * user has clicked elsewhere. The popover's own return of the focus comes a moment later, and would lose a keystroke.
 */
export function useEditorPopover(open: boolean, resume: (() => void) | undefined) {
  const shouldResume = useRef(false);
  const onClosed = useEffectEvent(() => shouldResume.current && resume?.());
  useLayoutEffect(() => {
    if (!open) onClosed();
    shouldResume.current = open;
  }, [open]);

  return {
    open,
    onInteractOutside: () => void (shouldResume.current = false),
    onCloseAutoFocus: (event: Event) => resume && event.preventDefault(),
    /** An Escape that ends a composition or closes a list of completions does nothing more. */
    onEscapeKeyDown(event: KeyboardEvent) {
      const completions = (event.target as Element).closest(".cm-editor")?.querySelector(".cm-tooltip-autocomplete");
      if (event.isComposing || completions) event.preventDefault();
    },
  };
}
