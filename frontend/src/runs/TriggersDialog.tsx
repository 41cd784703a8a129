import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { Copy, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { api, can, getAll } from "../api/client";
import { t } from "../i18n";
import { Button, copyText, Dialog, ErrorState, Field, IconButton, Input, Loading, Select, toastError } from "../kit";
import "./controls/controls.css";

type Reply = "output" | "accepted";

interface Trigger {
  id: number;
  reply: Reply;
  url: string;
}

const replyName = (reply: Reply) =>
  reply === "output" ? t("Waits, and answers with the run's result") : t("Answers “accepted” at once");

interface Props {
  flowId: number;
  open: boolean;
  onOpenChange: (open: boolean) => void;
}

/** The webhooks of a flow. */
export function TriggersDialog({ flowId, open, onOpenChange }: Props) {
  return (
    <Dialog
      wide
      open={open}
      onOpenChange={onOpenChange}
      title={t("Webhooks")}
      description={t(
        "A POST to a webhook's address runs the published version, with the body as its input. Anyone who has the address can use it.",
      )}
    >
      <Triggers flowId={flowId} />
    </Dialog>
  );
}

function Triggers({ flowId }: { flowId: number }) {
  const queries = useQueryClient();
  const queryKey = ["triggers", flowId];
  const path = `flows/${flowId}/triggers/`;
  const [reply, setReply] = useState<Reply>("output");
  const { data: triggers, error, refetch } = useQuery({ queryKey, queryFn: () => getAll<Trigger>(path) });
  const afterwards = { onError: toastError, onSuccess: () => queries.invalidateQueries({ queryKey }) };
  const add = useMutation({ mutationFn: () => api.post(path, { type: "webhook", reply }), ...afterwards });
  const remove = useMutation({ mutationFn: (id: number) => api.delete(`triggers/${id}/`), ...afterwards });

  if (!triggers) return error ? <ErrorState error={error} onRetry={refetch} /> : <Loading />;
  return (
    <div className="stack">
      {triggers.length === 0 && <p className="muted">{t("This flow has no webhook yet.")}</p>}
      {triggers.map((trigger) => (
        <Webhook key={trigger.id} trigger={trigger} onRemove={() => remove.mutate(trigger.id)} />
      ))}
      {can("edit") && (
        <div className="row trigger-new">
          <Field label={t("How a new webhook replies")}>
            <Select
              value={reply}
              options={(["output", "accepted"] as const).map((value) => ({ value, label: replyName(value) }))}
              onChange={setReply}
            />
          </Field>
          <Button variant="primary" icon={Plus} busy={add.isPending} onClick={() => add.mutate()}>
            {t("Add a webhook")}
          </Button>
        </div>
      )}
    </div>
  );
}

function Webhook({ trigger, onRemove }: { trigger: Trigger; onRemove: () => void }) {
  const [asking, setAsking] = useState(false);
  return (
    <div className="trigger">
      <div className="row">
        <Input
          readOnly
          aria-label={t("Webhook address")}
          value={trigger.url}
          onFocus={({ target }) => target.select()}
        />
        <IconButton icon={Copy} label={t("Copy the address")} onClick={() => copyText(trigger.url)} />
        {can("edit") && <IconButton icon={Trash2} label={t("Delete the webhook")} onClick={() => setAsking(true)} />}
      </div>
      {asking ? (
        <div className="row">
          {t("Its address stops working for good.")}
          <Button className="push" size="small" onClick={() => setAsking(false)}>
            {t("Keep it")}
          </Button>
          <Button size="small" variant="danger" onClick={onRemove}>
            {t("Delete")}
          </Button>
        </div>
      ) : (
        <small>{replyName(trigger.reply)}</small>
      )}
    </div>
  );
}
