import type { FlowDocument, FlowNode } from "../../api/flow";
import { titleOf } from "../../canvas/scene/wording";
import { replaceNode } from "../../document/edits";
import { findNode, withContents } from "../../document/structure";
import { mayBeInLoop } from "../../document/wiring";
import { useEditors } from "../../fields/editor/deferred";
import { NodeSettings } from "../../fields/NodeSettings";
import { followRenaming } from "../../fields/renaming";
import { t } from "../../i18n";
import { Field, NodeIcon, Select } from "../../kit";
import { UnseenInputs } from "../../people/ShowInputs";
import { moveToScope } from "../actions";
import { CommandButton } from "../commands/CommandButton";
import { COMMANDS } from "../commands/commands";
import { useEditor, useSaving } from "../editor";
import { isError } from "../ProblemList";
import { DebugTools, PinNotice } from "../testing/DebugTools";
import { EdgeOrder } from "./EdgeOrder";
import { Panel } from "./Panel";
import { Replacement } from "./Replacement";

interface Props {
  document: FlowDocument;
  node: FlowNode;
}

const RUN_SETTINGS = ["timeout", "retry", "breaker", "save_as"];

function LoopChoice({ document, node }: Props) {
  const editor = useEditor();
  const own = withContents(document, [node.id]);
  const loops = document.nodes.filter((other) => editor.types[other.type]?.container && !own.has(other.id));
  if (loops.length === 0 || !mayBeInLoop(node)) return null;
  return (
    <Field label={t("Inside")}>
      <Select
        value={node.parent ?? ""}
        options={[
          { value: "", label: t("No loop") },
          ...loops.map((loop) => ({ value: loop.id, label: titleOf(loop, editor.types) })),
        ]}
        onChange={(loop) => moveToScope(editor, editor.selection, loop || undefined)}
      />
    </Field>
  );
}

export function NodePanel({ document, node }: Props) {
  useEditors();
  const editor = useEditor();
  const type = editor.types[node.type];
  const problems = useSaving((saving) => saving.flow.problems).filter(
    (problem) => problem.node === node.id && !problem.edge,
  );
  const shownAtField = (field = "") => RUN_SETTINGS.includes(field) || type?.fields.some(({ name }) => name === field);
  const ports = new Set(document.edges.filter((edge) => edge.from === node.id && edge.when).map((edge) => edge.port));
  return (
    <Panel
      title={type ? t(type.title) : node.type}
      icon={<NodeIcon nodeType={type} />}
      problems={problems.filter((problem) => problem.fix || !(isError(problem) && shownAtField(problem.field)))}
      footer={
        <>
          <DebugTools node={node} />
          <span className="push" />
          {node.type !== "start" && <CommandButton command={COMMANDS.duplicate} iconOnly />}
          <CommandButton command={COMMANDS.delete} iconOnly />
        </>
      }
    >
      {type && <small>{t(type.help)}</small>}
      <PinNotice node={node} />
      {node.type === "placeholder" && <Replacement node={node} />}
      {type && (
        <NodeSettings
          flowId={editor.flowId}
          document={document}
          node={node}
          nodeType={type}
          problems={problems}
          onChange={(changed) =>
            // Afresh, so that a name that is passed on the way to another does not capture that name's readers.
            editor.edit(
              (draft) => followRenaming(replaceNode(draft, changed, type), findNode(draft, node.id)!, editor.types),
              { typing: `node ${node.id}`, afresh: true },
            )
          }
        />
      )}
      {node.type === "start" && (
        <UnseenInputs document={document} types={editor.types} onEdit={(edit) => editor.edit(edit)} />
      )}
      <LoopChoice document={document} node={node} />
      {[...ports].map((port) => (
        <EdgeOrder key={port ?? ""} document={document} outlet={{ from: node.id, port }} />
      ))}
    </Panel>
  );
}
