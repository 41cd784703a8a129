import { useState } from "react";
import { t } from "../../i18n";
import { Segmented } from "../../kit";
import { FormulaField } from "../editor/FormulaField";
import { Setting, type SettingText } from "../settings/Setting";
import { useDraft } from "../useDraft";
import { PreviewNote } from "../values/PreviewNote";
import { usePreview } from "../values/usePreview";
import { Builder } from "./Builder";
import { isComplete, readCondition, writeCondition } from "./model";

interface Props extends SettingText {
  value: string;
  onChange: (text: string) => void;
}

/** A condition in the builder or as text. A text that is no formula can only be shown as text. */
export function ConditionEditor({ value, onChange, error, ...text }: Props) {
  const [wantsText, setWantsText] = useState(false);
  // The draft outlasts a formula in one of its rows that is, for a keystroke, no formula.
  const { draft: condition, edit } = useDraft(value, onChange, {
    show: readCondition,
    read: (built) => writeCondition(built!),
  });
  const switcher = (
    <Segmented
      label={t("How to edit")}
      value={wantsText || !condition ? "text" : "builder"}
      options={[
        { value: "builder", label: t("Builder") },
        { value: "text", label: t("Text") },
      ]}
      onChange={(chosen) => setWantsText(chosen === "text")}
    />
  );

  function type(typed: string) {
    setWantsText(true);
    onChange(typed);
  }

  // The preview says what is wrong with the formula itself, sooner and in place.
  return (
    <Setting {...text} error={value ? undefined : error} tools={switcher}>
      {wantsText || !condition ? (
        <FormulaField label={text.label} syntax="condition" value={value} onChange={type} />
      ) : (
        <>
          <Builder condition={condition} onChange={edit} />
          {isComplete(condition) ? (
            <Verdict value={value} />
          ) : (
            value && <small>{t("Fill in every box to finish the condition.")}</small>
          )}
        </>
      )}
      {!condition && !wantsText && <small>{t("The builder can show this once the text is a whole formula.")}</small>}
    </Setting>
  );
}

function Verdict({ value }: { value: string }) {
  return <PreviewNote preview={usePreview(value, "condition")} />;
}
