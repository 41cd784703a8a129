import { valueInWords } from "../fields/values/labels";
import { t, tPhrase } from "../i18n";
import type { NamedStage } from "./api";
import { Answers, LateChip, waitingFor } from "./standing";
import "./inbox.css";

/** The steps of a run that asked people, with their answers. */
export function Stages({ stages }: { stages: NamedStage[] }) {
  return (
    <ol className="request-stages">
      {stages.map((stage) => (
        <li key={stage.id} data-open={stage.status === "open" || undefined}>
          <div className="row">
            <span className="request-stage-name">{tPhrase(stage.name)}</span>
            <LateChip stage={stage} />
          </div>
          <Answers people={stage.people} />
          {stage.corrections.map(({ by, label, value }, at) => (
            <p key={at}>
              {value === null
                ? t("{name} changed {label}.", { name: by, label })
                : t("{name} changed {label} to {value}.", { name: by, label, value: valueInWords(value) })}
            </p>
          ))}
          {stage.status === "open" && <span className="muted">{waitingFor(stage)}</span>}
        </li>
      ))}
    </ol>
  );
}
