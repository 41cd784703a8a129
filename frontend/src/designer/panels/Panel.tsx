import { ChevronUp, CircleAlert, TriangleAlert, X } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { Problem } from "../../api/flow";
import { plural, t } from "../../i18n";
import { classes, IconButton } from "../../kit";
import { useDraft, useEditor } from "../editor";
import { isError, ProblemList } from "../ProblemList";

interface Props {
  title: string;
  icon?: ReactNode;
  /** Under the title. */
  lead?: ReactNode;
  problems?: Problem[];
  /** Buttons, for those who may edit. */
  footer?: ReactNode;
  children: ReactNode;
}

/** A low window needs its height for the fields, so there the list starts as one line. */
function Problems({ problems }: { problems: Problem[] }) {
  const [startsOpen] = useState(() => innerHeight > 800);
  const blocking = problems.some(isError);
  return (
    <details className="side-problems" open={startsOpen}>
      <summary className={classes("row", blocking ? "bad" : "warn")}>
        {blocking ? <CircleAlert /> : <TriangleAlert />}
        {plural(problems.length, "{count} problem here", "{count} problems here")}
        <ChevronUp className="push" />
      </summary>
      <section aria-label={t("Problems here")} tabIndex={0}>
        <ProblemList problems={problems} />
      </section>
    </details>
  );
}

/** The frame of each side panel. */
export function Panel({ title, icon, lead, problems = [], footer, children }: Props) {
  const editor = useEditor();
  const closable = useDraft((draft) => draft.selection.length > 0);
  const close = () => {
    editor.select([]);
    editor.focusCanvas();
  };
  return (
    <>
      <header className="side-heading">
        <div className="row">
          {icon}
          <h2 className="truncate">{title}</h2>
          {closable && <IconButton className="push" icon={X} label={t("Close")} onClick={close} />}
        </div>
        {lead}
      </header>
      <div className="side-body" tabIndex={editor.editable ? undefined : 0}>
        <fieldset className="side-fields" disabled={!editor.editable}>
          {children}
        </fieldset>
      </div>
      {/* Below the fields, which would otherwise jump as problems come and go with the typing. */}
      {problems.length > 0 && <Problems problems={problems} />}
      {footer && editor.editable && <footer className="row side-footer">{footer}</footer>}
    </>
  );
}
