import type { ComponentProps } from "react";
import type { Value } from "../../api/json";
import { Input } from "../../kit";
import { numberOrAsTyped, showCell } from "../formula/typed";
import { useDraft } from "../useDraft";

type Props = Omit<ComponentProps<typeof Input>, "value" | "onChange"> & {
  value: number | undefined;
  onChange: (value: number) => void;
};

/** A draft keeps whatever was typed, number or not, and validation points at it. */
export const asTyped = (value: Value | undefined) => value as number;

export function NumberInput({ value, onChange, ...input }: Props) {
  const { draft, edit, settle } = useDraft<Value | undefined, string>(value, (typed) => onChange(asTyped(typed)), {
    show: showCell,
    read: numberOrAsTyped,
  });
  return (
    <Input inputMode="numeric" value={draft} onChange={({ target }) => edit(target.value)} onBlur={settle} {...input} />
  );
}
