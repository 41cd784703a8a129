import { useMutation } from "@tanstack/react-query";
import { PencilLine, Undo2 } from "lucide-react";
import { useState } from "react";
import { useSearchParams } from "wouter";
import { api, can } from "../api/client";
import type { Flow } from "../api/flow";
import { plural, t } from "../i18n";
import { Button, Field, FormDialog, LinkButton, Notice, Textarea, toast, undoable } from "../kit";
import { useRefreshHistory, type History, type Point, type Version } from "./queries";

const LONGEST_NOTE = 2000;

/** The draft can be published; a version can be brought back, into the draft or into use. */
export function VersionActions({ history: { flow, versions }, shown }: { history: History; shown: Point }) {
  const [asking, setAsking] = useState(false);
  const change = undoable(useRefreshHistory(flow.id));
  const note = versions.find(({ version }) => version === shown)?.note;
  const errors = flow.problems.filter(({ severity }) => severity === "error").length;

  const restore = () =>
    change(
      t("The draft now matches version {number}", { number: shown }),
      () => api.post(`flows/${flow.id}/versions/${shown}/restore/`, { revision: flow.revision }),
      () => api.put(`flows/${flow.id}/`, { revision: flow.revision + 1, document: flow.document }),
    );

  function buttons() {
    if (shown === "draft") {
      if (errors) {
        const text = plural(
          errors,
          "Mend its error in the designer to publish it.",
          "Mend its {count} errors in the designer to publish it.",
        );
        return <Notice tone="warn">{text}</Notice>;
      }
      return (
        flow.changed && (
          <LinkButton variant="primary" href={`/flows/${flow.id}?publish`}>
            {t("Publish")}
          </LinkButton>
        )
      );
    }
    const inUse = shown === flow.published;
    return (
      <>
        {(flow.changed || !inUse) && (
          <Button icon={PencilLine} onClick={restore}>
            {t("Restore to draft")}
          </Button>
        )}
        {!inUse && (
          <Button icon={Undo2} onClick={() => setAsking(true)}>
            {t("Roll back")}
          </Button>
        )}
      </>
    );
  }

  return (
    <>
      {note && <p className="versions-note">{note}</p>}
      {can("edit") && <div className="row versions-actions">{buttons()}</div>}
      {asking && <RollBack flow={flow} point={shown} onClose={() => setAsking(false)} />}
    </>
  );
}

function RollBack({ flow, point, onClose }: { flow: Flow; point: Point; onClose: () => void }) {
  const [note, setNote] = useState("");
  const [, setParameters] = useSearchParams();
  const refresh = useRefreshHistory(flow.id);
  const request = useMutation({
    mutationFn: () => api.post<Version>(`flows/${flow.id}/versions/${point}/roll-back/`, { note }),
    onError: refresh,
    onSuccess: async ({ version }) => {
      await refresh();
      setParameters({ version: String(version) }, { replace: true });
      toast(t("New runs now use version {number}", { number: version }));
      onClose();
    },
  });
  return (
    <FormDialog
      title={t("Roll back to version {number}", { number: point })}
      description={t("It is published again under a new number, and new runs will use it. The draft stays as it is.")}
      submitLabel={t("Roll back")}
      mutation={request}
      onClose={onClose}
    >
      <Field label={t("Version note")} help={t("Optional. Say why, for whoever reads the history.")}>
        <Textarea value={note} maxLength={LONGEST_NOTE} onChange={(event) => setNote(event.target.value)} />
      </Field>
    </FormDialog>
  );
}
