import { Play, type LucideIcon } from "lucide-react";
import type { FormEvent, ReactNode } from "react";
import type { DeclaredInput } from "../api/flow";
import type { Value, ValueObject } from "../api/json";
import type { FileValue } from "../files/file";
import { t } from "../i18n";
import { Button, errorMessage, Notice } from "../kit";
import { InputField } from "./form/InputField";
import { useAnswers } from "./form/useAnswers";
import type { Kept } from "./form/useKept";

interface Props {
  inputs: DeclaredInput[];
  /** Values to begin with, such as the last run's input. Each input's own default fills the rest. */
  initial?: Value;
  /** Where what is typed outlasts a reload. */
  kept?: Kept;
  onSubmit: (input: ValueObject) => void;
  submitLabel: string;
  submitIcon?: LucideIcon;
  /** Where files go, if not to the members' API. */
  upload?: (file: File) => Promise<FileValue>;
  /** Why the run was refused. An `invalid_input` is shown at its field. */
  error?: unknown;
  busy?: boolean;
  children?: ReactNode;
}

/** Asks for a run's input. */
export function InputForm({
  inputs,
  initial,
  kept,
  onSubmit,
  submitLabel,
  submitIcon = Play,
  upload,
  error,
  busy,
  children,
}: Props) {
  const { form, fields, submit, isUploading, isAtField } = useAnswers(inputs, initial, error, kept);

  function send(event: FormEvent) {
    event.preventDefault();
    submit(({ all }) => onSubmit(all));
  }

  return (
    <form ref={form} className="stack" noValidate onSubmit={send}>
      {inputs.length === 0 && <p className="muted">{t("This flow asks for no input.")}</p>}
      {fields.map((field) => (
        <InputField key={field.input.name} {...field} upload={upload} />
      ))}
      {children}
      {Boolean(error) && !isAtField && <Notice tone="bad">{errorMessage(error)}</Notice>}
      <Button className="push" type="submit" variant="primary" icon={submitIcon} busy={busy || isUploading}>
        {submitLabel}
      </Button>
    </form>
  );
}
