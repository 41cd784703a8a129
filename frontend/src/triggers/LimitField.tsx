import { useState } from "react";
import { formatNumber } from "../i18n/format";
import { errorAt, Field, Input } from "../kit";
import { wholeNumberIn } from "../settings/numbers";

/** A rate limit being typed. `read` throws its refusal. */
export function useLimit(field: string, initial: number) {
  const [text, setText] = useState(formatNumber(initial));
  return { field, text, setText, read: () => wholeNumberIn(field, text) };
}

interface Props {
  label: string;
  help?: string;
  limit: ReturnType<typeof useLimit>;
  error: Error | null;
}

export function LimitField({ label, help, limit, error }: Props) {
  return (
    <Field label={label} help={help} error={errorAt(error, limit.field)}>
      <Input inputMode="numeric" value={limit.text} onChange={({ target }) => limit.setText(target.value)} />
    </Field>
  );
}
