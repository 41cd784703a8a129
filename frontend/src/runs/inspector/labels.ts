/** The words that the designer uses for fields, in place of their names. */
import { gatheredBy } from "../../api/flow";
import { formulaLabel, pathLabel } from "../../fields/values/labels";
import { t } from "../../i18n";
import type { Names } from "../names";
import type { Step } from "../playback/film";
import { gotRequest } from "../reasoning/origins";
import type { Labels } from "../values/ValueView";

export function variableLabels({ document }: Names): Labels {
  return (name) => pathLabel(["input", name], document);
}

export function settingLabels(node: string, names: Names): Labels {
  return (name) => t(names.type(node)?.fields.find((field) => field.name === name)?.label ?? name);
}

/** A call records its settings, and a sub-flow its inputs; any other step, the values that it read. */
export function gotLabels(step: Step, names: Names): Labels | undefined {
  if (gotRequest(step, names)) return settingLabels(step.node, names);
  return step.flow || step.child ? undefined : (read) => formulaLabel(read, names.document);
}

export function gaveLabels(node: string, names: Names): Labels {
  const type = names.type(node);
  if (type?.type === "start") return variableLabels(names);
  const declared = new Map(Object.entries(type?.outputs ?? {}).map(([name, label]) => [name, t(label)]));
  for (const { name, label } of gatheredBy(names.spec(node), type)) declared.set(name, label || name);
  return (name) => declared.get(name) ?? name;
}
