import { CircleAlert, CircleCheck, CircleMinus, Equal, Info, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { t } from "../../i18n";
import { checkSentence, failureSentence } from "../sentence";
import { valueInWords } from "./labels";
import type { Samples } from "./offers";
import { useScope } from "./scope";
import type { Preview } from "./usePreview";

export const runOf = (samples?: Samples) =>
  samples?.number ? t("run {number}", { number: samples.number }) : t("the last run");

export const basisOf = (samples: Samples) =>
  samples.shortened
    ? t("With the values of {run}, and only the start of long lists and texts", { run: runOf(samples) })
    : t("With the values of {run}", { run: runOf(samples) });

/** A formula's result, or what is wrong with it. */
export function PreviewNote({ preview }: { preview: Preview | undefined }) {
  const { document, samples } = useScope();
  const basis = samples && <small>{basisOf(samples)}</small>;

  function note(): ReactNode {
    if (!preview) return null;
    const { error, checks, value = null } = preview;
    if (!samples && (checks || error?.code === "missing_value")) {
      return (
        <Note tone="flow" icon={Info}>
          {t("After a test run, the result shows here.")}
        </Note>
      );
    }
    if (error) {
      const isMalformed = error.code === "bad_expression";
      return (
        <Note tone={isMalformed ? "bad" : "warn"} icon={CircleAlert}>
          {failureSentence(error, document)}
          {!isMalformed && basis}
        </Note>
      );
    }
    if (checks) {
      return (
        <Note tone={value ? "good" : "flow"} icon={value ? CircleCheck : CircleMinus}>
          <b>{value ? t("This holds") : t("This does not hold")}</b>
          {checks.map((check, at) => (
            <span key={at}>{checkSentence(check, document)}</span>
          ))}
          {basis}
        </Note>
      );
    }
    return (
      <Note tone="good" icon={Equal}>
        <b className="preview-value">{valueInWords(value)}</b>
        {basis}
      </Note>
    );
  }

  return (
    <div className="preview" role="status">
      {note()}
    </div>
  );
}

function Note({ tone, icon: Icon, children }: { tone: string; icon: LucideIcon; children: ReactNode }) {
  return (
    <div className={`preview-note ${tone}`}>
      <Icon />
      <p>{children}</p>
    </div>
  );
}
