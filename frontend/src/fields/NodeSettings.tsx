import { lazy, Suspense, useState } from "react";
import type { Field as FieldType, FlowDocument, FlowNode, NodeType, Problem } from "../api/flow";
import { isObject, type Value } from "../api/json";
import { t } from "../i18n";
import { Field, Input, Segmented } from "../kit";
import { isInUse } from "./inUse";
import { problemAtField } from "./problemWords";
import { Fold } from "./settings/Fold";
import { NodeField } from "./settings/NodeField";
import { hasRunSettings, JoinSetting, RunSettings } from "./settings/RunSettings";
import { withChanges } from "./settings/withChanges";
import { ValueScope } from "./values/scope";

const PasteCurl = lazy(() => import("./curl/PasteCurl"));

interface Props {
  flowId: number;
  document: FlowDocument;
  node: FlowNode;
  nodeType: NodeType;
  problems: Problem[];
  onChange: (node: FlowNode) => void;
}

/** A node's whole form, made from its type's declaration. */
export function NodeSettings(props: Props) {
  return <Form key={props.node.id} {...props} />;
}

function Form({ flowId, document, node, nodeType, problems, onChange }: Props) {
  const config = node.config ?? {};
  const isSet = (name: string) => config[name] !== undefined && config[name] !== null;
  const change = (changes: Partial<FlowNode>) => onChange(withChanges(node, changes));
  const configure = (changes: Record<string, Value | undefined>) => change({ config: withChanges(config, changes) });
  const errorAt = (field: string) => {
    const found = problems.find((each) => each.node === node.id && each.field === field && each.severity === "error");
    return found && problemAtField(found);
  };

  // Settings that exclude each other: the one not shown is put aside, in case the user switches back.
  const [alternative, setAlternative] = useState({ name: nodeType.one_of[0], aside: {} as Record<string, Value> });
  const chosen = nodeType.one_of.find(isSet) ?? alternative.name;
  function choose(name: string) {
    const aside = withChanges(alternative.aside, { [chosen!]: config[chosen!] });
    setAlternative({ name, aside });
    configure({ ...Object.fromEntries(nodeType.one_of.map((each) => [each, undefined])), [name]: aside[name] });
  }

  const alternatives = nodeType.fields.filter(({ name }) => nodeType.one_of.includes(name));
  const switcher = chosen && (
    <Segmented
      label={t("Which setting to use")}
      value={chosen}
      options={alternatives.map(({ name, label }) => ({ value: name, label: t(label) }))}
      onChange={choose}
    />
  );

  const setting = (field: FieldType) => (
    <ValueScope
      key={field.name}
      flowId={flowId}
      document={document}
      place={{ node: node.id, perPass: field.per_pass }}
      eachOf={field.kind === "condition" && field.of ? (config[field.of] ?? null) : undefined}
    >
      <div data-field={field.name}>
        <NodeField
          field={field}
          draftKey={`${flowId} ${node.id} ${field.name}`}
          heading={field.name === chosen ? switcher : undefined}
          value={config[field.name]}
          error={errorAt(field.name)}
          names={isObject(config.inputs) ? Object.keys(config.inputs) : []}
          onChange={(value) => configure({ [field.name]: value })}
        />
      </div>
    </ValueScope>
  );

  const shown = nodeType.fields.filter(
    (field) => isInUse(field, node, nodeType) && (!alternatives.includes(field) || field.name === chosen),
  );
  const advanced = shown.filter((field) => field.advanced);
  const run = { document, node, nodeType, errorAt, onChange: change };
  return (
    <div className="node-settings">
      <Field label={t("Name")} error={errorAt("name")}>
        <Input
          value={node.name ?? ""}
          placeholder={t(nodeType.title)}
          onChange={({ target }) => change({ name: target.value || undefined })}
        />
      </Field>
      <Suspense>{node.type === "http" && <PasteCurl onPaste={(pasted) => change({ config: pasted })} />}</Suspense>
      {shown.filter((field) => !field.advanced).map(setting)}
      <JoinSetting {...run} />
      <Fold title={t("More settings")} startsOpen={advanced.some(({ name }) => isSet(name)) || hasRunSettings(node)}>
        {advanced.map(setting)}
        <RunSettings {...run} />
      </Fold>
    </div>
  );
}
