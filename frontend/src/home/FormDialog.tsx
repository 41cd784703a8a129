import { useId, type ReactNode } from "react";
import { t } from "../i18n";
import { Button, Dialog, errorMessage, Notice } from "../kit";

interface Props {
  title: string;
  description?: string;
  submitLabel: string;
  request?: { isPending: boolean; error: Error | null };
  onSubmit: () => void;
  onClose: () => void;
  children: ReactNode;
}

/** A dialog that asks for a few things. Enter submits it. */
export function FormDialog({ title, description, submitLabel, request, onSubmit, onClose, children }: Props) {
  const form = useId();
  const footer = (
    <>
      <Button onClick={onClose}>{t("Cancel")}</Button>
      <Button type="submit" form={form} variant="primary" busy={request?.isPending}>
        {submitLabel}
      </Button>
    </>
  );
  return (
    <Dialog open onOpenChange={onClose} title={title} description={description} footer={footer}>
      <form
        id={form}
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit();
        }}
      >
        {children}
        {request?.error && <Notice tone="bad">{errorMessage(request.error)}</Notice>}
      </form>
    </Dialog>
  );
}
