import type { FlowDocument } from "../api/flow";
import { t } from "../i18n";
import { ConditionEditor } from "./condition/ConditionEditor";
import { ValueScope } from "./values/scope";
import type { Place } from "./values/upstream";

interface Props {
  flowId: number;
  document: FlowDocument;
  at: Place;
  label?: string;
  value: string;
  /** An empty text means no condition. */
  onChange: (text: string) => void;
}

/** An edge's condition, with its heading, the builder or the text, and what it gave in the last run. */
export function ConditionField({ flowId, document, at, label = t("Take this edge when"), value, onChange }: Props) {
  return (
    <ValueScope flowId={flowId} document={document} place={at}>
      <ConditionEditor label={label} value={String(value)} onChange={onChange} />
    </ValueScope>
  );
}
