/** The server checks every entry, and names the field that it refuses. */
import { useEffect, useId, useRef, useState, type ComponentProps, type ReactNode } from "react";
import { ApiError } from "../api/client";
import { t } from "../i18n";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { useUnsaved } from "./leaving";
import { Notice } from "./states";
import "./inputs.css";

function refusedField(error: Error | null): unknown {
  return error instanceof ApiError ? error.body.field : undefined;
}

export function errorAt(error: Error | null, field: string): string | undefined {
  return refusedField(error) === field ? error?.message : undefined;
}

/** A refusal in the server's form, for what is caught before a request is made. */
export function refusal(field: string, message: string): ApiError {
  return new ApiError(400, { code: "bad_entry", message, field });
}

type FormProps = Omit<ComponentProps<"form">, "onSubmit"> & { error: Error | null; onSubmit: () => void };

/** Moves the focus to a refused field. An error that no field shows comes below them all. */
export function Form({ error, onSubmit, children, ...rest }: FormProps) {
  const form = useRef<HTMLFormElement>(null);
  const [isEdited, setIsEdited] = useState(false);
  useUnsaved(isEdited || error !== null);
  useEffect(() => {
    if (!error) return;
    form.current?.querySelector<HTMLElement>('[aria-invalid="true"]')?.focus();
    form.current?.querySelector(".field-error, .form-failure")?.scrollIntoView({ block: "nearest" });
  }, [error]);
  return (
    <form
      ref={form}
      className="form"
      noValidate
      onChange={() => setIsEdited(true)}
      onSubmit={(event) => {
        event.preventDefault();
        event.stopPropagation(); // A dialog may be opened from inside another form.
        setIsEdited(false);
        onSubmit();
      }}
      {...rest}
    >
      {children}
      {error && (
        <div className="form-failure" data-of-field={refusedField(error) ? "" : undefined}>
          <Notice tone="bad">{error.message}</Notice>
        </div>
      )}
    </form>
  );
}

interface FormDialogProps {
  title: string;
  description?: string;
  submitLabel?: string;
  closeLabel?: string;
  wide?: boolean;
  mutation: { mutate: () => void; isPending: boolean; error: Error | null };
  onClose: () => void;
  children: ReactNode;
}

/** A dialog that asks for a few things. Enter submits it. */
export function FormDialog(props: FormDialogProps) {
  const { submitLabel = t("Save"), closeLabel = t("Cancel"), mutation, onClose, children, ...dialog } = props;
  const id = useId();
  const footer = (
    <>
      <Button onClick={onClose}>{closeLabel}</Button>
      <Button type="submit" form={id} variant="primary" busy={mutation.isPending}>
        {submitLabel}
      </Button>
    </>
  );
  return (
    <Dialog open onOpenChange={onClose} {...dialog} footer={footer}>
      <Form id={id} error={mutation.error} onSubmit={() => mutation.mutate()}>
        {children}
      </Form>
    </Dialog>
  );
}
