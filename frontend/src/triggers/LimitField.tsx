import { useState } from "react";
import { t } from "../i18n";
import { formatNumber } from "../i18n/format";
import { errorAt, Field, Input, refusal } from "../kit";
import { wholeNumberIn } from "../settings/numbers";

const MOST = 100_000_000;

/** A rate limit being typed. `read` throws its refusal. */
export function useLimit(field: string, initial: number) {
  const [text, setText] = useState(formatNumber(initial));
  function read(): number {
    const limit = wholeNumberIn(field, text);
    if (limit < 1 || limit > MOST)
      throw refusal(field, t("Enter a number from 1 to {most}.", { most: formatNumber(MOST) }));
    return limit;
  }
  return { field, text, setText, read };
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
