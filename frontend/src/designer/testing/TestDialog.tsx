import { useMutation } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { useState } from "react";
import { api } from "../../api/client";
import { declaredInputs, type FlowNode } from "../../api/flow";
import type { ValueObject } from "../../api/json";
import { titleOf } from "../../canvas/scene/wording";
import { findNode } from "../../document/structure";
import { plural, t } from "../../i18n";
import { Button, Dialog, errorMessage, ErrorState, Field, Loading, Notice, Select, Switch } from "../../kit";
import { useRun, type Run } from "../../runs/api";
import { usePins } from "../../runs/debug/pins";
import { InputForm } from "../../runs/InputForm";
import { leadingTo } from "../../runs/reasoning/graph";
import { Checked } from "../Checked";
import { useDraft, useEditor, useScreen } from "../editor";
import type { Again } from "../spot";
import { runOption, usePastRuns } from "./pastRuns";
import { Senders } from "./Senders";

/** Starts a test run, and gives the switches that say how it treats `nodes`. */
function useTest(nodes: FlowNode[]) {
  const editor = useEditor();
  const [sending, setSending] = useState<string[]>([]);
  const [stops, setStops] = useState(true);
  const [usesPins, setUsesPins] = useState(true);
  const { breakpoints, document } = editor;
  const pinned = usePins(editor.flowId).filter((pin) => document.nodes.some(({ id }) => id === pin.node));
  const start = useMutation({
    async mutationFn(from: { input: ValueObject } | { again: Again }) {
      await editor.autosave.flush();
      const how = { really_send: sending, pins: usesPins, breakpoints: stops ? breakpoints : [] };
      return api.post<Run>(`flows/${editor.flowId}/test-runs/`, { ...from, ...how });
    },
    onSuccess(run, from) {
      editor.select([]);
      editor.screen.setState({ popup: undefined, runId: run.id, ...("input" in from && { lastInput: from.input }) });
    },
  });
  const carriedOut = nodes.filter(({ id }) => !(usesPins && pinned.some((pin) => pin.node === id)));
  const switches = (
    <>
      {breakpoints.length > 0 && (
        <Switch
          label={plural(breakpoints.length, "Stop at the breakpoint", "Stop at the {count} breakpoints")}
          checked={stops}
          onChange={setStops}
        />
      )}
      {stops && breakpoints.length > 0 && carriedOut.some(({ type }) => type === "subflow") && (
        <p className="muted">{t("Breakpoints stop only this flow. The flows that it runs go on to their end.")}</p>
      )}
      {pinned.length > 0 && (
        <Switch
          label={plural(pinned.length, "Use the pinned output", "Use the {count} pinned outputs")}
          checked={usesPins}
          onChange={setUsesPins}
        />
      )}
      <Senders nodes={carriedOut} sending={sending} onChange={setSending} />
    </>
  );
  return { start, switches };
}

function TestForm() {
  const document = useDraft((draft) => draft.document);
  const lastInput = useScreen((screen) => screen.lastInput);
  const { start, switches } = useTest(document.nodes);
  return (
    <InputForm
      inputs={declaredInputs(document)}
      initial={lastInput}
      submitLabel={t("Run")}
      onSubmit={(input) => start.mutate({ input })}
      error={start.error}
      busy={start.isPending}
    >
      {switches}
    </InputForm>
  );
}

function AgainForm({ again }: { again: Again }) {
  const { flowId, document } = useEditor();
  const earlier = leadingTo(document, again.node, new Set());
  const { start, switches } = useTest(document.nodes.filter(({ id }) => id === again.node || !earlier.has(id)));
  const past = usePastRuns(flowId);
  const named = useRun(again.run ?? null);
  const [chosen, setChosen] = useState(again.run);
  const error = past.error ?? named.error;
  if (error) return <ErrorState error={error} onRetry={() => [past.refetch(), again.run && named.refetch()]} />;
  if (!past.data || (again.run && !named.data)) return <Loading />;

  const runs = [...(named.data ? [named.data] : []), ...past.data.filter(({ id }) => id !== again.run)];
  const run = chosen ?? runs[0]?.id;
  if (!run) return <Notice>{t("No run of this flow has ended yet. Begin with a test run.")}</Notice>;
  return (
    <div className="stack">
      <Field label={t("Keep the earlier steps of")}>
        <Select value={String(run)} options={runs.map(runOption)} onChange={(id) => setChosen(Number(id))} />
      </Field>
      {switches}
      {start.error && <Notice tone="bad">{errorMessage(start.error)}</Notice>}
      <Button
        className="push"
        variant="primary"
        icon={Play}
        autoFocus
        busy={start.isPending}
        onClick={() => start.mutate({ again: run === again.run ? again : { node: again.node, run } })}
      >
        {t("Run")}
      </Button>
    </div>
  );
}

export default function TestDialog({ again }: { again?: Again }) {
  const editor = useEditor();
  const node = findNode(editor.document, again?.node);
  return (
    <Dialog
      open
      onOpenChange={() => editor.open(undefined)}
      title={node ? t("Run again from “{name}”", { name: titleOf(node, editor.types) }) : t("Test run")}
      description={
        again
          ? t(
              "A test run of the draft. Earlier steps keep their recorded results, so nothing is paid for or sent twice.",
            )
          : t("Try the draft and watch it on the canvas.")
      }
    >
      <Checked>{again ? <AgainForm again={again} /> : <TestForm />}</Checked>
    </Dialog>
  );
}
