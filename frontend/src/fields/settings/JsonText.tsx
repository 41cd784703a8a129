import { useState } from "react";
import { parseJson, stringifyJson, type Value } from "../../api/json";
import { t } from "../../i18n";
import { Button, Textarea } from "../../kit";
import { useDraft } from "../useDraft";
import type { EditorOf } from "./Setting";

/** A flow cannot hold half-written JSON, so the tab keeps it until it is whole. */
const storageKey = (draftKey: string) => `json-draft ${draftKey}`;

export const hasJsonDraft = (draftKey: string) => sessionStorage.getItem(storageKey(draftKey)) !== null;

const read = (text: string) => (text.trim() ? parseJson(text) : undefined);

export function JsonText({ draftKey, label, value, onChange }: EditorOf<Value> & { draftKey: string }) {
  const { draft, edit } = useDraft(value, onChange, {
    show: (whole) => (whole === undefined ? "" : stringifyJson(whole, 2)),
    read,
  });
  const [unfinished, setUnfinished] = useState(() => sessionStorage.getItem(storageKey(draftKey)));

  function discard() {
    sessionStorage.removeItem(storageKey(draftKey));
    setUnfinished(null);
  }

  function type(text: string) {
    if (isJson(text)) {
      discard();
      edit(text);
    } else {
      sessionStorage.setItem(storageKey(draftKey), text);
      setUnfinished(text);
    }
  }

  return (
    <>
      <Textarea
        className="setting-text"
        aria-label={label}
        aria-invalid={unfinished !== null}
        spellCheck={false}
        value={unfinished ?? draft}
        onChange={({ target }) => type(target.value)}
      />
      {unfinished !== null && (
        <div className="row">
          <small className="field-error">{t("This is not whole JSON yet, so the flow keeps the earlier value.")}</small>
          <Button className="push" size="small" onClick={discard}>
            {t("Discard")}
          </Button>
        </div>
      )}
    </>
  );
}

function isJson(text: string): boolean {
  try {
    read(text);
    return true;
  } catch {
    return false;
  }
}
