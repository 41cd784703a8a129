import { useEffect, useState } from "react";

interface Draft {
  /** Kept with the answers, so that sending them again after a reload starts no second run. */
  submission: string;
  /** By field. */
  texts: Record<string, string>;
}

export interface Kept {
  texts: Draft["texts"];
  edit: (name: string, text: string) => void;
}

/** `crypto.randomUUID` is missing on a page that is served over plain HTTP. */
export const newSubmission = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

const blank = (): Draft => ({ submission: newSubmission(), texts: {} });

/** What has been filled in, which this tab keeps under `key` until `clear`. */
export function useKept(key: string) {
  const [draft, setDraft] = useState(() => stored(key) ?? blank());
  useEffect(() => store(key, draft), [key, draft]);
  return {
    ...draft,
    edit: (name: string, text: string) =>
      setDraft((before) => ({ ...before, texts: { ...before.texts, [name]: text } })),
    clear: () => setDraft(blank()),
  };
}

function stored(key: string): Draft | null {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null") as Draft | null;
  } catch {
    return null;
  }
}

function store(key: string, draft: Draft) {
  try {
    // First, so that a draft that is too large does not leave an older one behind.
    sessionStorage.removeItem(key);
    sessionStorage.setItem(key, JSON.stringify(draft));
  } catch {
    // The storage is full or blocked. The form works without it.
  }
}
