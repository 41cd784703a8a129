import { useMutation } from "@tanstack/react-query";
import { useState, type FormEvent } from "react";
import { api } from "../api/client";
import { BacktestOffer } from "../backtest/BacktestOffer";
import { FlowTests, useFlowTests } from "../backtest/FlowTests";
import { t } from "../i18n";
import { Button, Dialog, errorMessage, Field, Notice, Textarea, toast } from "../kit";
import { Checked } from "./Checked";
import { useEditor, useSaving } from "./editor";
import { ProblemList } from "./ProblemList";

function PublishForm() {
  const editor = useEditor();
  const { published, changed, problems } = useSaving((saving) => saving.flow);
  const [note, setNote] = useState("");
  const tests = useFlowTests(editor.flowId);
  const failing = tests.failing.length > 0;
  const publish = useMutation({
    async mutationFn() {
      const { revision } = await editor.autosave.flush();
      return api.post<{ version: number }>(`flows/${editor.flowId}/publish/`, {
        note,
        revision,
        despite_tests: failing,
      });
    },
    onSuccess({ version }) {
      editor.autosave.published(version);
      editor.open(undefined);
      toast(t("Version {version} is published.", { version }));
      if (version === 1) toast(t("To let people start it, add a form under Triggers."));
    },
  });
  function submit(event: FormEvent) {
    event.preventDefault();
    publish.mutate();
  }

  if (!changed) return <Notice>{t("Nothing has changed since version {version}.", { version: published! })}</Notice>;
  return (
    <form className="stack" onSubmit={submit}>
      {problems.length > 0 && <ProblemList problems={problems} onLeave={() => editor.open(undefined)} />}
      <Field label={t("What changed?")} help={t("Optional. It is shown in the list of versions.")}>
        <Textarea value={note} onChange={({ target }) => setNote(target.value)} />
      </Field>
      <FlowTests flowId={editor.flowId} {...tests} />
      {published !== null && <BacktestOffer flowId={editor.flowId} />}
      {publish.error && <Notice tone="bad">{errorMessage(publish.error)}</Notice>}
      <Button className="push" type="submit" variant={failing ? "danger" : "primary"} busy={publish.isPending}>
        {failing ? t("Publish anyway") : t("Publish")}
      </Button>
    </form>
  );
}

export default function PublishDialog() {
  const editor = useEditor();
  return (
    <Dialog
      open
      onOpenChange={() => editor.open(undefined)}
      title={t("Publish this flow")}
      description={t("New runs will use this version. Runs under way keep theirs.")}
    >
      <Checked>
        <PublishForm />
      </Checked>
    </Dialog>
  );
}
