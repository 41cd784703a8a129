import { ArrowRight, Split } from "lucide-react";
import type { FlowDocument, FlowEdge } from "../../api/flow";
import { portsOf, titleOf } from "../../canvas/scene/wording";
import { changeEdge } from "../../document/edits";
import { findNode, mainOutlet } from "../../document/structure";
import { companyOf, setCompany } from "../../document/wiring";
import { ConditionField } from "../../fields/ConditionField";
import { useEditors } from "../../fields/editor/deferred";
import { Fold } from "../../fields/settings/Fold";
import { t } from "../../i18n";
import { formatList } from "../../i18n/format";
import { Field, Input, NodeIcon, Notice, Segmented, Select } from "../../kit";
import { reconnect } from "../actions";
import { CommandButton } from "../commands/CommandButton";
import { COMMANDS } from "../commands/commands";
import { useEditor, useSaving } from "../editor";
import { EdgeOrder } from "./EdgeOrder";
import { Panel } from "./Panel";

interface Props {
  document: FlowDocument;
  edge: FlowEdge;
}

function End({ document, id }: { document: FlowDocument; id: string }) {
  const { types } = useEditor();
  const node = findNode(document, id);
  return (
    <>
      <NodeIcon nodeType={node && types[node.type]} />
      <span className="truncate">{node ? titleOf(node, types) : id}</span>
    </>
  );
}

function AlsoOrInstead({ document, edge }: Props) {
  const editor = useEditor();
  const company = companyOf(document, edge);
  if (!company) return null;
  const quoted = (id: string) => {
    const node = findNode(document, id);
    return `“${node ? titleOf(node, editor.types) : id}”`;
  };
  const names = {
    name: quoted(edge.to),
    others: formatList(company.others.map(({ to }) => quoted(to))),
  };
  return (
    <Notice tone="accent" icon={Split} title={t("Also, or instead?")}>
      <div className="company">
        <Segmented
          label={t("Also, or instead?")}
          value={company.meaning}
          options={[
            { value: "instead", label: t("Instead") },
            { value: "also", label: t("Also") },
          ]}
          onChange={(meaning) => editor.edit((draft) => setCompany(draft, edge, meaning))}
        />
        <p>
          {company.meaning === "also"
            ? t("The run always goes to {others}. When this holds, it also goes to {name}.", names)
            : t("When this holds, the run goes to {name} instead of {others}.", names)}
        </p>
      </div>
    </Notice>
  );
}

/** What dragging an end of the edge does, for the keyboard. */
function Ends({ document, edge }: Props) {
  const editor = useEditor();
  const { types } = editor;
  const source = findNode(document, edge.from);
  const scope = document.nodes.filter((node) => node.parent === source?.parent);
  const choices = (current: string, nodes: typeof scope) => [
    ...(nodes.some((node) => node.id === current) ? [] : [{ value: current, label: current }]),
    ...nodes.map((node) => ({ value: node.id, label: titleOf(node, types) })),
  ];
  const ports = portsOf(source && types[source.type], source);
  const named = ports.some(({ name }) => name !== "error" && name !== "out");
  return (
    <>
      <Field label={t("From")}>
        <Select
          value={edge.from}
          options={choices(
            edge.from,
            scope.filter((node) => mainOutlet(node, types)),
          )}
          onChange={(from) =>
            reconnect(editor, edge.id, { port: undefined, ...mainOutlet(findNode(document, from)!, types) })
          }
        />
      </Field>
      {ports.length > 1 && (
        <Field label={t("Leaves by")}>
          <Select
            value={named || edge.port === "error" ? (edge.port ?? "") : ""}
            options={[
              ...(named ? [{ value: "", label: t("Any outcome but a failure") }] : []),
              ...ports.map(({ name, label }) => ({ value: named || name === "error" ? name : "", label })),
            ]}
            onChange={(port) => reconnect(editor, edge.id, { port: port || undefined })}
          />
        </Field>
      )}
      <Field label={t("To")}>
        <Select
          value={edge.to}
          options={choices(
            edge.to,
            scope.filter((node) => node.type !== "start"),
          )}
          onChange={(to) => reconnect(editor, edge.id, { to })}
        />
      </Field>
    </>
  );
}

export function EdgePanel({ document, edge }: Props) {
  useEditors();
  const editor = useEditor();
  const problems = useSaving((saving) => saving.flow.problems).filter((problem) => problem.edge === edge.id);
  const type = (changes: Partial<FlowEdge>) =>
    editor.edit((draft) => changeEdge(draft, edge.id, changes), { typing: `edge ${edge.id}` });
  return (
    <Panel
      title={t("Edge")}
      lead={
        <div className="row edge-ends">
          <End document={document} id={edge.from} />
          <ArrowRight className="muted" />
          <End document={document} id={edge.to} />
        </div>
      }
      problems={problems}
      footer={
        <>
          <CommandButton command={COMMANDS.add}>{t("Add a node on this edge")}</CommandButton>
          <CommandButton className="push" command={COMMANDS.delete} />
        </>
      }
    >
      <ConditionField
        flowId={editor.flowId}
        document={document}
        at={{ node: edge.from, after: true, port: edge.port }}
        value={edge.when ?? ""}
        onChange={(when) => type({ when: when || undefined })}
      />
      <AlsoOrInstead document={document} edge={edge} />
      <EdgeOrder document={document} outlet={edge} current={edge.id} />
      <Fold title={t("Label and ends")} startsOpen={Boolean(edge.label)}>
        <Field label={t("Label")} help={t("Shown on the canvas in place of the condition.")}>
          <Input value={edge.label ?? ""} onChange={({ target }) => type({ label: target.value || undefined })} />
        </Field>
        <Ends document={document} edge={edge} />
      </Fold>
    </Panel>
  );
}
