import { X } from "lucide-react";
import type { ReactNode } from "react";
import type { Problem } from "../../api/flow";
import { t } from "../../i18n";
import { IconButton } from "../../kit";
import { useDraft, useEditor } from "../editor";
import { ProblemList } from "../ProblemList";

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
      {problems.length > 0 && (
        <section className="side-problems" aria-label={t("Problems here")} tabIndex={0}>
          <ProblemList problems={problems} />
        </section>
      )}
      {footer && editor.editable && <footer className="row side-footer">{footer}</footer>}
    </>
  );
}
