import { useEffect } from "react";
import { t } from "../i18n";

/** While `isGuarded`, asks before the tab is closed or reloaded, or the back button leaves the page. */
export function useLeavingGuard(isGuarded: boolean): void {
  useEffect(() => {
    if (!isGuarded) return;
    const here = location.href;
    const listening = new AbortController();
    // With `capture`, the router has not yet heard of the step.
    const options = { signal: listening.signal, capture: true };
    const ask = (event: Event) => {
      if (confirm(t("Leave this page? What you have entered is not saved."))) return;
      event.stopImmediatePropagation();
      history.pushState(null, "", here);
    };
    addEventListener("popstate", ask, options);
    addEventListener("beforeunload", (event) => event.preventDefault(), options);
    return () => listening.abort();
  }, [isGuarded]);
}
