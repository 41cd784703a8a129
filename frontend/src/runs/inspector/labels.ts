/** The words that a flow's author sees for fields, in place of their names. */
import { declaredInputs } from "../../api/flow";
import { t } from "../../i18n";
import type { Names } from "../names";
import type { Labels } from "../values/ValueView";

export function inputLabels({ document }: Names): Labels {
  return new Map(declaredInputs(document).map(({ name, label }) => [name, label || name]));
}

/** A call records its settings; any other step, the values that it read. */
export function gotLabels(node: string, names: Names): Labels {
  const type = names.type(node);
  return type?.outside ? new Map(type.fields.map(({ name, label }) => [name, t(label)])) : inputLabels(names);
}

export function gaveLabels(node: string, names: Names): Labels {
  const type = names.type(node);
  if (type?.type === "start") return inputLabels(names);
  return new Map(Object.entries(type?.outputs ?? {}).map(([name, label]) => [name, t(label)]));
}
