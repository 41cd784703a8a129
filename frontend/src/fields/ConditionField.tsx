import type { FlowDocument } from "../api/flow";
import { t } from "../i18n";
import { ConditionEditor } from "./condition/ConditionEditor";
import { ValueScope } from "./values/scope";
import type { Place } from "./values/upstream";

interface Props {
  flowId: number;
  document: FlowDocument;
  at: Place;
  value: string;
  /** An empty text means no condition. */
  onChange: (text: string) => void;
}

/** An edge's condition, with its heading, the builder or the text, and what it gave in the last run. */
export function ConditionField({ flowId, document, at, value, onChange }: Props) {
  return (
    <ValueScope flowId={flowId} document={document} place={at}>
      <ConditionEditor
        label={t("Take this edge when")}
        help={value ? undefined : t("With no condition, it is taken unless a condition beside it holds.")}
        value={String(value)}
        onChange={onChange}
      />
    </ValueScope>
  );
}
