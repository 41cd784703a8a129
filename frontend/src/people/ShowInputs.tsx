import { declaredInputs } from "../api/flow";
import type { ValueObject } from "../api/json";
import { writePath } from "../fields/formula/path";
import { slot } from "../fields/formula/template";
import { isVariableName } from "../fields/formula/tokens";
import { readPairs, type Pair } from "../fields/settings/pairs";
import { AddButton } from "../fields/settings/entries";
import { pathLabel } from "../fields/values/labels";
import { useScope } from "../fields/values/scope";
import { t } from "../i18n";

/** Whoever is asked sees only the values that are listed, and most need to see what was sent in. */
export function ShowInputs({ value, onChange }: { value: ValueObject; onChange: (shown: ValueObject) => void }) {
  const { document } = useScope();
  const hidden = declaredInputs(document)
    .filter((input) => typeof input?.name === "string" && input.name)
    .map(({ name }) => (isVariableName(name) ? [name] : ["input", name]))
    .map((path): Pair => [pathLabel(path, document), slot(writePath(path))])
    .filter(([, formula]) => !Object.values(value).includes(formula));
  if (hidden.length === 0) return null;
  return (
    <AddButton onClick={() => onChange(readPairs([...Object.entries(value), ...hidden], false))}>
      {t("Show them every input")}
    </AddButton>
  );
}
