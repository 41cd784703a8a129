import { Check, TimerOff, X } from "lucide-react";
import { useState } from "react";
import { api, ApiError } from "../../api/client";
import type { ValueObject } from "../../api/json";
import { currentUser } from "../../api/me";
import { isFile } from "../../files/file";
import { FilePreview } from "../../files/FilePreview";
import { t } from "../../i18n";
import { Button, errorMessage, Field, Notice, Textarea, toast, toastError } from "../../kit";
import { InputField } from "../../runs/form/InputField";
import { useAnswers } from "../../runs/form/useAnswers";
import { useKept } from "../../runs/form/useKept";
import { useTaskChange, type Answer, type Task } from "../api";

const STOCK = {
  approved: { label: t("Approve"), icon: Check, variant: "primary" },
  rejected: { label: t("Reject"), icon: X, variant: "plain" },
  done: { label: t("Done"), icon: Check, variant: "primary" },
} as const;

function readersOfComment({ requester_sees_comment: requester, approvers_see_comment: approvers }: Task) {
  if (requester && approvers) return t("The requester and later approvers can read it.");
  return requester ? t("The requester can read it.") : approvers && t("Later approvers can read it.");
}

export function AnswerForm({ task, onAnswered }: { task: Task; onAnswered?: () => void }) {
  const [firstSeen] = useState(task.revision);
  const key = `task ${task.id} ${currentUser().username}`;
  const kept = useKept(key);
  // Corrections come back only to the values that they were made to.
  const corrections = useKept(`${key} revision ${firstSeen}`);
  const comment = kept.texts.comment ?? "";
  const sending = useTaskChange(
    (answer: { decision: string; values: ValueObject }) =>
      api.post<Task>(`approvals/${task.id}/decide/`, { ...answer, comment, revision: task.revision }),
    () => {
      kept.clear();
      corrections.clear();
      if (!task.test) toast(t("Your answer is sent"));
      onAnswered?.();
    },
  );
  const { error } = sending;
  const { form, fields, submit, isUploading, isAtField } = useAnswers(task.fields, task.values, error, corrections);
  const lacksComment = error instanceof ApiError && error.code === "comment_required";

  // Whoever came second is told at once, since this form is about to go.
  const onError = (refusal: Error) => refusal instanceof ApiError && refusal.status === 409 && toastError(refusal);
  const send = (decision: string) =>
    submit(
      ({ edited }) => sending.mutate({ decision, values: edited }, { onError }),
      decision === task.buttons[0]?.decision,
    );
  const button = ({ decision, label, help }: Answer) => {
    const stock = label === null ? STOCK[decision as keyof typeof STOCK] : undefined;
    return (
      <Button
        key={decision}
        variant={stock?.variant}
        icon={stock?.icon}
        title={help || undefined}
        busy={sending.isPending && sending.variables.decision === decision}
        disabled={sending.isPending || isUploading}
        onClick={() => send(decision)}
      >
        {stock?.label ?? label}
      </Button>
    );
  };

  return (
    // No button submits it: Enter in a field must not approve anything.
    <form ref={form} className="stack" noValidate onSubmit={(event) => event.preventDefault()}>
      {task.revision !== firstSeen && (
        <Notice tone="warn">{t("Someone has changed the fields since you opened this. Look at them again.")}</Notice>
      )}
      {fields.map(({ value, ...field }) => (
        <div key={field.input.name} className="stack">
          <InputField {...field} />
          {isFile(value) && <FilePreview file={value} />}
        </div>
      ))}
      <Field
        label={t("Comment")}
        required={task.buttons.every((each) => each.needs_comment)}
        help={readersOfComment(task)}
        error={lacksComment && error.message}
      >
        <Textarea
          rows={2}
          maxLength={5000}
          value={comment}
          onChange={({ target }) => kept.edit("comment", target.value)}
        />
      </Field>
      <div className="task-buttons">
        {error && !isAtField && !lacksComment && <Notice tone="bad">{errorMessage(error)}</Notice>}
        {task.buttons.map(button)}
        {task.test && task.expires_at && (
          <Button variant="quiet" icon={TimerOff} onClick={() => sending.mutate({ decision: "expired", values: {} })}>
            {t("Let it expire")}
          </Button>
        )}
      </div>
    </form>
  );
}
