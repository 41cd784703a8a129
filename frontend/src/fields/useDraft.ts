import { useState } from "react";
import { stringifyJson } from "../api/json";

interface Conversion<Stored, Draft> {
  show: (value: Stored) => Draft;
  read: (draft: Draft) => Stored;
}

/**
 * What the user is typing, over the value that it stands for. Each edit is stored at once, and the draft stays as typed
 * until `settle` shows the value back, or the value changes from outside, as by undo.
 */
export function useDraft<Stored, Draft>(
  value: Stored,
  onChange: (value: Stored) => void,
  { show, read }: Conversion<Stored, Draft>,
) {
  const [held, setHeld] = useState<{ draft: Draft; standsFor: string }>();
  const stored = stringifyJson(value);
  return {
    draft: held?.standsFor === stored ? held.draft : show(value),
    edit(draft: Draft) {
      const next = read(draft);
      const standsFor = stringifyJson(next);
      setHeld({ draft, standsFor });
      if (standsFor !== stored) onChange(next);
    },
    settle: () => setHeld(undefined),
  };
}
