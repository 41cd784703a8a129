import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../../api/client";
import { declaredInputs, type FlowNode, type NodeTypes } from "../../api/flow";
import type { ValueObject } from "../../api/json";
import { t } from "../../i18n";
import { Dialog, NodeIcon, Switch } from "../../kit";
import type { Run } from "../../runs/api";
import { InputForm } from "../../runs/InputForm";
import { Checked } from "../Checked";
import { useDraft, useEditor, useScreen } from "../editor";
import "./testing.css";

const READING_METHODS: unknown[] = ["GET", "HEAD"];

/** Whether to offer the switch. The server decides what is held back, whatever is offered here. */
function mayChangeSomething(node: FlowNode, types: NodeTypes): boolean {
  const type = types[node.type];
  const method = node.config?.method ?? type?.fields.find((field) => field.name === "method")?.default;
  return Boolean(type?.outside) && !node.disabled && !READING_METHODS.includes(method);
}

function TestForm() {
  const editor = useEditor();
  const document = useDraft((draft) => draft.document);
  const lastInput = useScreen((screen) => screen.lastInput);
  // Never remembered: sending for real is a choice to make each time.
  const [sending, setSending] = useState<string[]>([]);
  const senders = document.nodes.filter((node) => mayChangeSomething(node, editor.types));
  const start = useMutation({
    async mutationFn(input: ValueObject) {
      await editor.autosave.flush();
      return api.post<Run>(`flows/${editor.flowId}/test-runs/`, { input, really_send: sending });
    },
    onSuccess(run, input) {
      editor.select([]);
      editor.screen.setState({ popup: undefined, runId: run.id, lastInput: input });
    },
  });

  return (
    <InputForm
      inputs={declaredInputs(document)}
      initial={lastInput}
      submitLabel={t("Run")}
      onSubmit={start.mutate}
      error={start.error}
      busy={start.isPending}
    >
      {senders.length > 0 && (
        <fieldset className="senders">
          <legend>{t("Really send")}</legend>
          <small>
            {t("These steps change something outside. Left off, they only show what they would have sent.")}
          </small>
          {senders.map(({ id, type }) => {
            const { name, summary } = editor.scene.nodes.get(id)!;
            return (
              <div key={id} className="row">
                <NodeIcon nodeType={editor.types[type]} />
                <span className="truncate">
                  {name} <small>{summary}</small>
                </span>
                <Switch
                  aria-label={t("Really send “{name}”", { name })}
                  checked={sending.includes(id)}
                  onChange={(on) => setSending(on ? [...sending, id] : sending.filter((other) => other !== id))}
                />
              </div>
            );
          })}
        </fieldset>
      )}
    </InputForm>
  );
}

export default function TestDialog() {
  const editor = useEditor();
  return (
    <Dialog
      open
      onOpenChange={() => editor.open(undefined)}
      title={t("Test run")}
      description={t("Try the draft and watch it on the canvas.")}
    >
      <Checked>
        <TestForm />
      </Checked>
    </Dialog>
  );
}
