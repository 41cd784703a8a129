import { EyeOff } from "lucide-react";
import { declaredInputs, type FlowDocument, type FlowNode, type NodeTypes } from "../api/flow";
import { isObject, type ValueObject } from "../api/json";
import { titleOf } from "../canvas/scene/wording";
import { changeNode, type Edit } from "../document/edits";
import { findNode } from "../document/structure";
import { writePath } from "../fields/formula/path";
import { slot } from "../fields/formula/template";
import { isVariableName } from "../fields/formula/tokens";
import { readPairs, type Pair } from "../fields/settings/pairs";
import { AddButton } from "../fields/settings/entries";
import { pathLabel } from "../fields/values/labels";
import { useScope } from "../fields/values/scope";
import { t } from "../i18n";
import { formatFew } from "../i18n/format";
import { Notice } from "../kit";

/** Each input, as an entry of the setting `show`. */
const inputPairs = (document: FlowDocument) =>
  declaredInputs(document)
    .filter((input) => typeof input?.name === "string" && input.name)
    .map(({ name }) => (isVariableName(name) ? [name] : ["input", name]))
    .map((path): Pair => [pathLabel(path, document), slot(writePath(path))]);

/** They also see an input that fills in one of their fields. */
function unseenBy({ config }: FlowNode, document: FlowDocument): Pair[] {
  const fields = Array.isArray(config?.fields) ? config.fields.filter(isObject) : [];
  const seen = [...Object.values(shownBy(config)), ...fields.map((field) => field.default)];
  return inputPairs(document).filter(([, formula]) => !seen.includes(formula));
}

const shownBy = (config: FlowNode["config"]): ValueObject => {
  const show = config?.show ?? null;
  return isObject(show) ? show : {};
};
const withPairs = (shown: ValueObject, more: Pair[]) => readPairs([...Object.entries(shown), ...more], false);
const listed = (pairs: Pair[]) => formatFew(pairs.map(([label]) => label));

/** Whoever is asked sees only the values that are listed, and most need to see what was sent in. */
export function ShowInputs({ value, onChange }: { value: ValueObject; onChange: (shown: ValueObject) => void }) {
  const { document, node } = useScope();
  const unseen = unseenBy(findNode(document, node)!, document);
  if (unseen.length === 0) return null;
  return (
    <>
      <p className="muted">{t("They do not see: {inputs}", { inputs: listed(unseen) })}</p>
      <AddButton onClick={() => onChange(withPairs(value, unseen))}>{t("Show them every input")}</AddButton>
    </>
  );
}

interface Props {
  document: FlowDocument;
  types: NodeTypes;
  onEdit: (edit: Edit) => void;
}

/** Stands where inputs are added. A new one is shown to nobody unasked, since it may be private. */
export function UnseenInputs({ document, types, onEdit }: Props) {
  const approvals = document.nodes.filter(({ type }) => type === "approval");
  return approvals.map((node) => {
    const unseen = unseenBy(node, document);
    if (unseen.length === 0) return null;
    const config = { ...node.config, show: withPairs(shownBy(node.config), unseen) };
    return (
      <Notice key={node.id} icon={EyeOff}>
        <p>
          {t("The approvers at “{name}” do not see: {inputs}", { name: titleOf(node, types), inputs: listed(unseen) })}
        </p>
        <AddButton onClick={() => onEdit((draft) => changeNode(draft, node.id, { config }))}>
          {t("Show them every input")}
        </AddButton>
      </Notice>
    );
  });
}
