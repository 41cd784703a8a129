import { CircleCheck, CircleSlash } from "lucide-react";
import { Fragment } from "react";
import { t } from "../../i18n";
import type { Names } from "../names";
import type { Film, Step } from "../playback/film";
import { predecessors } from "../reasoning/lineage";
import { Section } from "../values/ValueSection";
import { edgeTitle, reasons } from "./verdicts";

interface Props {
  film: Film;
  step: Step;
  names: Names;
  /** The edge that is selected on the canvas. */
  marked?: string;
}

/** The choices that led to a step, and those that it made. */
export function Why({ film, step, names, marked }: Props) {
  const choosers = predecessors(film, step).filter(({ edges = [] }) => edges.some(({ why }) => why));
  if (choosers.length === 0 && !step.edges?.length) return null;
  return (
    <Section title={t("Why this way?")}>
      {choosers.map((chooser) => (
        <Fragment key={chooser.seq}>
          <h4>{t("Coming from {name}", { name: names.node(chooser.node) })}</h4>
          <Verdicts step={chooser} names={names} />
        </Fragment>
      ))}
      {step.edges && (
        <>
          <h4>{t("Leaving this step")}</h4>
          <Verdicts step={step} names={names} marked={marked} />
        </>
      )}
    </Section>
  );
}

function Verdicts({ step, names, marked }: Omit<Props, "film">) {
  return (
    <ul className="value-box verdicts">
      {step.edges?.map((verdict) => {
        const edge = names.edge(verdict.id);
        return (
          edge && (
            <li key={edge.id} data-taken={verdict.taken} aria-current={edge.id === marked || undefined}>
              {verdict.taken ? <CircleCheck /> : <CircleSlash />}
              <span>{edgeTitle(edge, verdict, names)}</span>
              <em>{verdict.taken ? t("Taken") : t("Not taken")}</em>
              {reasons(verdict, step, names).map((reason, index) => (
                <small key={index}>{reason}</small>
              ))}
            </li>
          )
        );
      })}
    </ul>
  );
}
