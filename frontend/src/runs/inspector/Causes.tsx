import { CircleSlash } from "lucide-react";
import type { ReactNode } from "react";
import { failureSentence } from "../../fields/sentence";
import { t } from "../../i18n";
import type { Names } from "../names";
import type { Film, Step } from "../playback/film";
import type { Cause } from "../reasoning/causes";
import { Section } from "../values/ValueSection";
import { useWays } from "./context";
import { dropInWords, haltInWords } from "./history";
import { reasons } from "./verdicts";

const MOST_CAUSES = 20;

interface Props {
  title: string;
  causes: Cause[];
  film: Film;
  names: Names;
}

/** Why a node did not run or a step was stopped, each reason with the way to the step behind it. */
export function Causes({ title, causes, film, names }: Props) {
  if (causes.length === 0) return null;
  return (
    <Section title={title}>
      <ul className="value-box verdicts">
        {causes.slice(0, MOST_CAUSES).map((cause, index) => {
          const { headline, details = [], step } = tell(cause, film, names);
          return (
            <li key={index}>
              <CircleSlash />
              <span>{headline}</span>
              {step && <StepLink step={step}>{t("Step {seq}", { seq: step.seq })}</StepLink>}
              {details.map((line, at) => (
                <small key={at}>{line}</small>
              ))}
            </li>
          );
        })}
      </ul>
      {causes.length > MOST_CAUSES && <small>{t("and {count} more", { count: causes.length - MOST_CAUSES })}</small>}
    </Section>
  );
}

function StepLink({ step, children }: { step: Step; children: ReactNode }) {
  const { trace } = useWays();
  return (
    <button className="text-button" onClick={() => trace(step.seq)}>
      {children}
    </button>
  );
}

function tell(cause: Cause, film: Film, names: Names): { headline: string; details?: string[]; step?: Step } {
  switch (cause.kind) {
    case "decision": {
      const { step, edge, verdict } = cause;
      const words = { name: names.node(step.node), next: names.node(edge.to) };
      return { headline: t("“{name}” did not go on to “{next}”", words), details: reasons(verdict, step, names), step };
    }
    case "drop":
      return { headline: dropInWords(cause.drop, film, names) };
    case "unwired":
      return { headline: t("No path leads here from where the flow or its loop begins") };
    case "no_passes":
      return { headline: t("“{name}” had no items", { name: names.node(cause.step.node) }), step: cause.step };
    case "race":
      return { headline: haltInWords(cause, film, names), step: cause.winner };
    case "signal":
      return { headline: haltInWords(cause, film, names) };
    case "failure": {
      const details = [failureSentence(cause.error, names.document)];
      return { headline: haltInWords(cause, film, names), details, step: cause.step };
    }
  }
}
