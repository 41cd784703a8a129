import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { t } from "../i18n";
import { errorMessage, Loading, Notice } from "../kit";
import { useEditor, useSaving } from "./editor";
import { isError, ProblemList } from "./ProblemList";

/** The dialog had nothing to focus when it opened. */
function focusFirstField(form: HTMLElement | null) {
  form?.querySelector<HTMLElement>("input:not([role=switch]), textarea, select, [type=submit]")?.focus();
}

/** Saves the draft, and shows its children if it can run; otherwise, what stands in the way. */
export function Checked({ children }: { children: ReactNode }) {
  const editor = useEditor();
  const saved = useQuery({
    queryKey: ["flush", editor.tab],
    queryFn: () => editor.autosave.flush(),
    networkMode: "always",
    retry: false,
    staleTime: Infinity,
    gcTime: 0,
  });
  const errors = useSaving((saving) => saving.flow.problems).filter(isError);
  if (saved.error)
    return (
      <Notice tone="bad" title={t("The draft must be saved first")}>
        <p>{errorMessage(saved.error)}</p>
      </Notice>
    );
  if (!saved.data) return <Loading label={t("Saving…")} />;
  if (errors.length === 0) return <div ref={focusFirstField}>{children}</div>;
  return (
    <div className="stack">
      <p>{t("Put these right first:")}</p>
      <ProblemList problems={errors} onLeave={() => editor.open(undefined)} />
    </div>
  );
}
