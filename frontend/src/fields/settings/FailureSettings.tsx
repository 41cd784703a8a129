/** What a node that reaches outside does when the other side is slow or down. */
import type { FlowNode } from "../../api/flow";
import { t } from "../../i18n";
import { Checkbox } from "../../kit";
import { Duration } from "./Duration";
import { asTyped, NumberInput } from "./NumberInput";
import type { RunProps } from "./RunSettings";
import { Setting } from "./Setting";
import { Toggle } from "./Toggle";

type Retry = NonNullable<FlowNode["retry"]>;

const USUAL_RETRY = { attempts: 3, wait: 2 };
const USUAL_BREAKER = { failures: 5, cooldown: 60 };

export function FailureSettings({ node, nodeType, errorAt, onChange }: RunProps) {
  const { retry, breaker } = node;
  const timeoutLabel = t("Give up an attempt after");
  return (
    <>
      <Setting label={timeoutLabel} error={errorAt("timeout")}>
        <Duration
          label={timeoutLabel}
          placeholder={String(nodeType.timeout)}
          value={node.timeout}
          onChange={(timeout) => onChange({ timeout: asTyped(timeout) })}
        />
      </Setting>
      <Toggle
        label={t("Try again if it fails")}
        help={t("Only when the service is busy, down or does not answer.")}
        error={errorAt("retry")}
        checked={!!retry}
        onChange={(on) => onChange({ retry: on ? USUAL_RETRY : undefined })}
      >
        {retry && <Attempts retry={retry} onChange={(changed) => onChange({ retry: changed })} />}
      </Toggle>
      <Toggle
        label={t("Safe to send twice")}
        help={t(
          "Turn this on only if the service ignores duplicates. A request that got no answer can then be sent again without asking.",
        )}
        error={errorAt("repeatable")}
        checked={!!node.repeatable}
        onChange={(on) => onChange({ repeatable: on || undefined })}
      />
      <Toggle
        label={t("Stop calling a service that keeps failing")}
        help={t("For a while, this step fails at once in every run.")}
        error={errorAt("breaker")}
        checked={!!breaker}
        onChange={(on) => onChange({ breaker: on ? USUAL_BREAKER : undefined })}
      >
        {breaker && (
          <>
            <Count
              label={t("Failures in a row")}
              value={breaker.failures}
              onChange={(failures) => onChange({ breaker: { ...breaker, failures } })}
            />
            <Pause
              label={t("Leave it alone for")}
              value={breaker.cooldown}
              onChange={(cooldown) => onChange({ breaker: { ...breaker, cooldown } })}
            />
          </>
        )}
      </Toggle>
    </>
  );
}

/** The same wait each time, or a wait of its own before each further attempt. */
function Attempts({ retry, onChange }: { retry: Retry; onChange: (retry: Retry) => void }) {
  const { attempts, wait = 1, waits } = retry;
  const growing = Array.from(
    { length: Math.min(Math.max(Number(attempts) - 1 || 0, 1), 10) },
    (_, at) => (Number(wait) || 1) * 3 ** at,
  );
  return (
    <>
      {Array.isArray(waits) ? (
        waits.map((seconds, at) => (
          <Pause
            key={at}
            label={t("Before attempt {number}", { number: at + 2 })}
            value={seconds}
            onChange={(changed) => onChange({ waits: waits.with(at, changed) })}
          />
        ))
      ) : (
        <>
          <Count
            label={t("Attempts in all")}
            value={attempts}
            onChange={(changed) => onChange({ ...retry, attempts: changed })}
          />
          <Pause
            label={t("Wait between them")}
            value={retry.wait}
            onChange={(changed) => onChange({ ...retry, wait: changed })}
          />
        </>
      )}
      <Checkbox
        label={t("Wait longer each time")}
        checked={!!waits}
        onChange={() => onChange(waits ? { attempts: waits.length + 1, wait: waits[0] } : { waits: growing })}
      />
    </>
  );
}

interface NumberProps {
  label: string;
  value: number | undefined;
  onChange: (value: number) => void;
}

function Count({ label, value, onChange }: NumberProps) {
  return (
    <label className="setting-line">
      {label}
      <NumberInput value={value} onChange={onChange} />
    </label>
  );
}

function Pause({ label, value, onChange }: NumberProps) {
  return (
    <div className="setting-line">
      {label}
      <Duration label={label} value={value} onChange={(typed) => onChange(asTyped(typed))} />
    </div>
  );
}
