import { useState } from "react";
import { titleOf } from "../../canvas/scene/wording";
import { waysOut } from "../../document/ports";
import { findNode } from "../../document/structure";
import { t } from "../../i18n";
import { Button, Dialog, errorMessage, Field, Notice, Segmented, Select } from "../../kit";
import { usePins, useSetPin } from "../../runs/debug/pins";
import { useEditor } from "../editor";
import { runOption, usePastRuns } from "./pastRuns";
import { blankOutput, leavingBy, PinnedOutput } from "./PinnedOutput";

export default function PinDialog({ nodeId }: { nodeId: string }) {
  const editor = useEditor();
  const [node] = useState(() => findNode(editor.document, nodeId)!);
  const type = editor.types[node.type]!;
  const ports = waysOut(type, node);
  const pinned = usePins(editor.flowId).find((pin) => pin.node === nodeId);
  const runs = usePastRuns(editor.flowId).data ?? [];
  const [chosen, setSource] = useState<"typed" | "run">();
  const source = chosen ?? (pinned || runs.length === 0 ? "typed" : "run");
  const [run, setRun] = useState<string>();
  const [port, setPort] = useState((ports.find(({ name }) => name === pinned?.port) ?? ports[0]!).name);
  const [output, setOutput] = useState(pinned ? pinned.output : blankOutput(node, type));
  const setPin = useSetPin(editor.flowId);
  const close = () => editor.open(undefined);

  async function pin() {
    await editor.autosave.flush().catch(() => {}); // If the node is not saved, the server says so.
    const given =
      source === "run"
        ? { run: Number(run ?? runs[0]!.id) }
        : {
            port,
            output: leavingBy(
              ports.find(({ name }) => name === port)!,
              output,
              type,
            ),
          };
    setPin.mutate({ node: nodeId, ...given }, { onSuccess: close });
  }

  return (
    <Dialog
      open
      onOpenChange={close}
      title={t("Pin the output of “{name}”", { name: titleOf(node, editor.types) })}
      description={t("Test runs use it in place of the node. Real runs never do.")}
      footer={
        <>
          <Button onClick={close}>{t("Cancel")}</Button>
          <Button variant="primary" busy={setPin.isPending} onClick={pin}>
            {t("Pin it")}
          </Button>
        </>
      }
    >
      <div className="stack">
        <div className="row">
          <Segmented
            label={t("Where the output comes from")}
            value={source}
            options={[
              { value: "run", label: t("From a past run"), disabled: runs.length === 0 },
              { value: "typed", label: t("Type it") },
            ]}
            onChange={setSource}
          />
        </div>
        {source === "run" ? (
          <Field label={t("Past run")}>
            <Select value={run ?? String(runs[0]!.id)} options={runs.map(runOption)} onChange={setRun} />
          </Field>
        ) : (
          <>
            {ports.length > 1 && (
              <Field label={t("The test goes on by")}>
                <Select
                  value={port}
                  options={ports.map(({ name, label }) => ({ value: name, label }))}
                  onChange={setPort}
                />
              </Field>
            )}
            <PinnedOutput node={node} type={type} value={output} onChange={setOutput} />
          </>
        )}
        {setPin.error && <Notice tone="bad">{errorMessage(setPin.error)}</Notice>}
      </div>
    </Dialog>
  );
}
