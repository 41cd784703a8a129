/** Asks before unsaved entries are lost to the back button, a reload or a closed tab. */
import { useEffect } from "react";
import { t } from "../i18n";

/** The address of the page, once for each form on it that has some. */
const unsaved: string[] = [];

/** Call it before the router starts, which must hear of a step back second. */
export function guardLeaving(): void {
  addEventListener("beforeunload", (event) => unsaved.length > 0 && event.preventDefault());
  addEventListener("popstate", (event) => {
    const [here] = unsaved;
    if (!here || confirm(t("Leave this page? What you have entered is not saved."))) return;
    event.stopImmediatePropagation();
    history.pushState(null, "", here);
  });
}

export function useUnsaved(isUnsaved: boolean): void {
  useEffect(() => {
    if (!isUnsaved) return;
    unsaved.push(location.href);
    return () => void unsaved.pop();
  }, [isUnsaved]);
}
