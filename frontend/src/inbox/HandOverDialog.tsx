import { useState } from "react";
import { api } from "../api/client";
import { t, tPhrase, type Said } from "../i18n";
import { errorAt, Field, FormDialog, refusal, Textarea, toast } from "../kit";
import { PersonPicker } from "../people/PersonPicker";
import { useTaskChange, type TaskRow } from "./api";
import "../settings/settings.css";

interface Props {
  /** Whose part it is, if not the user's own. */
  holder?: { username: string; name: string };
  /** Without it, everything that waits for the holder. */
  task?: TaskRow;
  onClose: () => void;
  onDone?: () => void;
}

interface Reassigned {
  moved: number;
  left_out: Said[];
  more: boolean;
}

export function HandOverDialog({ holder, task, onClose, onDone = onClose }: Props) {
  const [to, setTo] = useState("");
  const [comment, setComment] = useState("");
  const handing = useTaskChange(async (_: void) => {
    if (!to) throw refusal("to", t("Choose a person from the list."));
    const body = { to, comment, holder: holder?.username };
    if (task) await api.post(`approvals/${task.id}/hand-over/`, body);
    toast(task ? t("Passed on") : await reassignAll(body));
  }, onDone);
  const everything = t("Everything that waits for {name}.", { name: holder?.name ?? "" });
  return (
    <FormDialog
      title={holder ? t("Reassign") : t("Hand over")}
      description={task?.title ?? everything}
      submitLabel={holder ? t("Reassign") : t("Hand over")}
      mutation={handing}
      onClose={onClose}
    >
      <Field label={t("To whom")} required error={errorAt(handing.error, "to")}>
        <PersonPicker value={to} onChange={setTo} />
      </Field>
      <Field label={t("A note for them")}>
        <Textarea value={comment} maxLength={5000} onChange={({ target }) => setComment(target.value)} />
      </Field>
    </FormDialog>
  );
}

/** Gives what to tell the user. */
async function reassignAll(body: object, before = 0): Promise<string> {
  const { moved, left_out, more } = await api.post<Reassigned>("approvals/reassign/", body);
  const count = before + moved;
  if (more) return reassignAll(body, count);
  if (!left_out[0]) return t("Passed on: {count}", { count });
  throw new Error(
    t("Passed on: {count}. Left: {left}. {reason}", { count, left: left_out.length, reason: tPhrase(left_out[0]) }),
  );
}
