import { useState, type ReactElement } from "react";
import { t } from "../../i18n";
import { Button, Popover } from "../../kit";
import { FormulaField } from "../editor/FormulaField";
import { useEditorPopover } from "../editor/useEditorPopover";
import { readPath } from "../formula/path";
import { ValuePicker } from "./ValuePicker";

/** What the chooser is open on. A formula is written out; a path, or nothing yet, is picked from the list. */
export interface Choosing {
  formula: string;
  writing?: boolean;
}

interface Props {
  trigger: ReactElement;
  align?: "start" | "end";
  choosing: Choosing | undefined;
  onOpenChange: (open: boolean) => void;
  /** Called on every keystroke of a formula, so that closing the chooser loses nothing. */
  onChange: (formula: string) => void;
  /** Where the focus should go back to, if not to the trigger. */
  restoreFocus?: () => void;
}

export function ValueChooser({ trigger, align, choosing, onOpenChange, onChange, restoreFocus }: Props) {
  const popover = useEditorPopover(!!choosing, restoreFocus);
  return (
    <Popover
      className="value-chooser"
      label={t("Choose a value")}
      trigger={trigger}
      align={align ?? "start"}
      onOpenChange={onOpenChange}
      {...popover}
    >
      {choosing && <Content choosing={choosing} onChange={onChange} onDone={() => onOpenChange(false)} />}
    </Popover>
  );
}

function Content({
  choosing,
  onChange,
  onDone,
}: {
  choosing: Choosing;
  onChange: Props["onChange"];
  onDone: () => void;
}) {
  const [formula, setFormula] = useState(choosing.formula);
  const [writing, setWriting] = useState(choosing.writing || (formula !== "" && !readPath(formula)));
  if (!writing) {
    const pick = (picked: string) => {
      onChange(picked);
      onDone();
    };
    return <ValuePicker onPick={pick} onWriteFormula={() => setWriting(true)} />;
  }
  const write = (written: string) => {
    setFormula(written);
    onChange(written.trim());
  };
  return (
    <div className="value-chooser-formula">
      <FormulaField label={t("Formula")} value={formula} onChange={write} onEnter={onDone} autoFocus>
        <Button className="push" size="small" variant="primary" onClick={onDone}>
          {t("Done")}
        </Button>
      </FormulaField>
    </div>
  );
}
