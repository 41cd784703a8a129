import { ArrowRight, CornerLeftUp } from "lucide-react";
import { t } from "../../i18n";
import { Tooltip } from "../../kit";
import type { Names } from "../names";
import type { Step } from "../playback/film";
import type { Branch, Change, Write } from "../reasoning/branch";
import { ValueSection } from "../values/ValueSection";
import { Cell, ValueView, type Lead } from "../values/ValueView";
import { inWords } from "../values/words";
import { useWays } from "./context";
import { variableLabels } from "./labels";

const originInWords = ({ seq, node }: Step, names: Names) =>
  t("From {name}, step {seq}", { name: names.node(node), seq });

/** Makes a row lead to the steps that produced its value. */
export function useLead(names: Names): (origins: Step[]) => Lead | undefined {
  const { trace } = useWays();
  return (origins) => {
    if (origins.length === 0) return undefined;
    const links = origins.map((origin) => {
      const { seq, node } = origin;
      const label = originInWords(origin, names);
      return (
        <Tooltip key={seq} content={label}>
          <button className="value-origin" aria-label={label} onClick={() => trace(seq)}>
            <CornerLeftUp />
            <span className="truncate">{names.node(node)}</span>
          </button>
        </Tooltip>
      );
    });
    return { links, follow: origins.length === 1 ? () => trace(origins[0]!.seq) : undefined };
  };
}

export function Changes({ changes, names }: { changes: Change[]; names: Names }) {
  const labels = variableLabels(names);
  const earlier = (from: Write[]) => from.map(({ value }) => inWords(value)).join(" / ") || t("not set");
  return (
    <ValueSection title={t("What changed")} value={Object.fromEntries(changes.map(({ name, to }) => [name, to.value]))}>
      <dl className="value-box value-rows">
        {changes.map(({ name, from, to }) => (
          <div key={name}>
            <dt title={name}>{labels(name)}</dt>
            <dd>
              <span className="change-before">
                <span className="truncate">{earlier(from)}</span>
                <ArrowRight role="img" aria-label={t("became")} />
              </span>
              <Cell value={to.value} />
            </dd>
          </div>
        ))}
      </dl>
    </ValueSection>
  );
}

/** Every variable that the step's branch holds. */
export function Variables({ branch, step, names }: { branch: Branch; step: Step; names: Names }) {
  const lead = useLead(names);
  const { trace } = useWays();
  const labels = variableLabels(names);
  const variables = [...branch.variables].sort(([a], [b]) => a.localeCompare(b));
  if (variables.length === 0 && branch.unlisted.length === 0) return null;
  const bySetter = (writes: Write[]) =>
    Object.fromEntries(writes.map(({ step: setter, value }) => [originInWords(setter, names), value]));
  const values = Object.fromEntries(
    variables.map(([name, writes]) => [name, writes.length > 1 ? bySetter(writes) : writes[0]!.value]),
  );
  const setters = (name: string) => branch.variables.get(name)!.map((write) => write.step);
  return (
    <ValueSection title={t("Variables")} value={values}>
      <ValueView
        value={values}
        labels={labels}
        leads={(name) => lead(setters(name).filter(({ seq }) => seq !== step.seq))}
      />
      {variables
        .filter(([, writes]) => writes.length > 1)
        .map(([name]) => (
          <small key={name}>
            {t("Parallel branches each set “{name}”, so reading it here is an error.", { name: labels(name) })}
          </small>
        ))}
      {branch.unlisted.slice(0, 1).map(({ seq, node }) => (
        <small key={seq}>
          <button className="text-button" onClick={() => trace(seq)}>
            {t("“{name}” gave too much to list here, and may have replaced some of these.", { name: names.node(node) })}
          </button>
        </small>
      ))}
    </ValueSection>
  );
}
