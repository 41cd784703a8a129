/** An Escape that ends a composition or closes a list of completions leaves the popover round it open. */
export function keepOpenWhileTyping(event: KeyboardEvent): void {
  const completions = (event.target as Element).closest(".cm-editor")?.querySelector(".cm-tooltip-autocomplete");
  if (event.isComposing || completions) event.preventDefault();
}
