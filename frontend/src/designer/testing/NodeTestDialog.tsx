import { useMutation } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { useState } from "react";
import { api, ApiError } from "../../api/client";
import type { FlowNode, Problem } from "../../api/flow";
import type { Value, ValueObject } from "../../api/json";
import { titleOf } from "../../canvas/scene/wording";
import { findNode, withContents } from "../../document/structure";
import { writePath, type Path } from "../../fields/formula/path";
import { pathLabel } from "../../fields/values/labels";
import type { Samples } from "../../fields/values/offers";
import { runOf } from "../../fields/values/PreviewNote";
import { useSamples } from "../../fields/values/scope";
import { t } from "../../i18n";
import { Button, Dialog, errorMessage, ErrorState, Loading, Notice } from "../../kit";
import type { Run } from "../../runs/api";
import { usePins } from "../../runs/debug/pins";
import { PlainValue } from "../../runs/debug/PlainValue";
import { useEditor } from "../editor";
import { ProblemList } from "../ProblemList";
import { knownAt, needsOf, valueAt, withValueAt } from "./needs";
import { NodeResult } from "./NodeResult";
import { Senders } from "./Senders";

function NodeTest({ node, samples }: { node: FlowNode; samples: Samples }) {
  const editor = useEditor();
  const { flowId, document, types } = editor;
  const needs = needsOf(document, types, node);
  const known = knownAt(node, samples, usePins(flowId));
  const [typed, setTyped] = useState(new Map<string, Value>());
  const [sending, setSending] = useState<string[]>([]);
  const valueOf = (path: Path) => (typed.has(writePath(path)) ? typed.get(writePath(path)) : valueAt(known, path));
  const inside = withContents(document, [node.id]);

  const test = useMutation({
    async mutationFn() {
      await editor.autosave.flush();
      const given = needs.filter((path) => valueOf(path) !== undefined);
      const whole = given.reduce<Value>((built, path) => withValueAt(built, path, valueOf(path)!), {});
      const { nodes, ...values } = whole as ValueObject;
      return api.post<Run>(`flows/${flowId}/node-tests/`, { node: node.id, values, nodes, really_send: sending });
    },
  });
  const problems = test.error instanceof ApiError ? (test.error.body.problems as Problem[] | undefined) : undefined;

  return (
    <div className="node-test">
      <div className="stack">
        {needs.length === 0 && <p className="muted">{t("This node reads no values from the steps before it.")}</p>}
        {needs.map((path) => (
          <div key={writePath(path)} className="field">
            <b>{pathLabel(path, document)}</b>
            <PlainValue
              label={pathLabel(path, document)}
              value={valueOf(path) === undefined ? "" : valueOf(path)!}
              onChange={(value) => setTyped(new Map(typed).set(writePath(path), value))}
            />
          </div>
        ))}
        <Senders nodes={document.nodes.filter(({ id }) => inside.has(id))} sending={sending} onChange={setSending} />
        <div className="row">
          {/* Never disabled, so that it keeps the focus; `busy` makes a double click one run. */}
          <Button variant="primary" icon={Play} autoFocus busy={false} onClick={() => test.isPending || test.mutate()}>
            {t("Run")}
          </Button>
        </div>
      </div>
      <section className="stack" aria-label={t("Result")} aria-live="polite">
        {test.isIdle && <p className="muted">{t("What the node gets and gives will show here.")}</p>}
        {test.isPending && <Loading />}
        {test.error && <Notice tone="bad">{errorMessage(test.error)}</Notice>}
        {problems && <ProblemList problems={problems} onLeave={() => editor.open(undefined)} />}
        {test.data && <NodeResult key={test.data.id} runId={test.data.id} nodeId={node.id} />}
      </section>
    </div>
  );
}

export default function NodeTestDialog({ nodeId }: { nodeId: string }) {
  const editor = useEditor();
  const [node] = useState(() => findNode(editor.document, nodeId)!);
  const samples = useSamples(editor.flowId);
  return (
    <Dialog
      open
      wide
      onOpenChange={() => editor.open(undefined)}
      title={t("Test “{name}”", { name: titleOf(node, editor.types) })}
      description={t("Only this node runs, with the values below. They begin as those of {run}.", {
        run: runOf(samples.data),
      })}
    >
      {samples.data ? (
        <NodeTest node={node} samples={samples.data} />
      ) : samples.error ? (
        <ErrorState error={samples.error} onRetry={samples.refetch} />
      ) : (
        <Loading />
      )}
    </Dialog>
  );
}
