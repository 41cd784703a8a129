import { useEffect, useEffectEvent, useState, type ChangeEvent } from "react";
import { LONGEST_TERM } from "./useFilters";

const PAUSE_MS = 300;

/** The props of a text box whose filter follows once the typing pauses, or the box is left. */
export function useTyped({ value, onChange }: { value: string; onChange: (value: string) => void }) {
  const [typed, setTyped] = useState<string>();
  const apply = () => {
    if (typed !== undefined) onChange(typed);
    setTyped(undefined);
  };
  const applyLater = useEffectEvent(apply);
  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(applyLater, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return {
    value: typed ?? value,
    maxLength: LONGEST_TERM,
    onChange: (event: ChangeEvent<HTMLInputElement>) => setTyped(event.target.value),
    onBlur: apply,
  };
}
