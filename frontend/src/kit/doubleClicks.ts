const CONTROLS = "button, a, [role^=menuitem], [role=option]";

/**
 * A double click does a thing once. Its second click is dropped if it lands on a control that the first one brought
 * under the pointer, such as the next row's, or on one that sends a request. Steppers still take every click.
 */
export function tameDoubleClicks(): void {
  let first: Element | null = null;
  addEventListener(
    "click",
    (event) => {
      const control = (event.target as Element).closest(CONTROLS);
      if (event.detail === 1) first = control;
      if (event.detail < 2 || !control || !first) return;
      if (first.contains(control) && !control.matches("[data-sends], [type=submit]")) return;
      event.preventDefault();
      event.stopPropagation();
    },
    { capture: true },
  );
}
