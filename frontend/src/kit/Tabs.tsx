import { Tabs as Radix } from "radix-ui";
import type { ReactNode } from "react";
import type { Choice } from "./choice";
import "./page.css";

/** `children` is the content of the chosen tab. */
export function Tabs<T extends string>({
  label,
  value,
  options,
  onChange,
  children,
}: Choice<T> & { label: string; children: ReactNode }) {
  return (
    <Radix.Root value={value} onValueChange={(chosen) => onChange(chosen as T)}>
      <Radix.List className="tabs" aria-label={label}>
        {options.map((option) => (
          <Radix.Trigger key={option.value} value={option.value} disabled={option.disabled}>
            {option.label}
          </Radix.Trigger>
        ))}
      </Radix.List>
      <Radix.Content value={value}>{children}</Radix.Content>
    </Radix.Root>
  );
}
