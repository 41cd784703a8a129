import { useState } from "react";
import { stringifyJson, type Value } from "../../api/json";
import { ValueEditor } from "../../fields/settings/ValueEditor";
import { isFile } from "../../files/file";
import { FileInput } from "../../files/FileInput";
import { t } from "../../i18n";
import { ValueView } from "../values/ValueView";
import "../../fields/settings/settings.css";

/** Characters of JSON. Beyond it, a form would have hundreds of boxes. */
const MOST_TO_TYPE = 10_000;

interface Props {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

/** Edits data, not a setting: nothing in it is a formula. */
export function PlainValue({ label, value, onChange }: Props) {
  const [heldFile] = useState(isFile(value));
  if (heldFile && (isFile(value) || value === null))
    return <FileInput aria-label={label} value={value ?? undefined} onChange={(file) => onChange(file ?? null)} />;
  if (stringifyJson(value).length <= MOST_TO_TYPE)
    return <ValueEditor label={label} value={value} onChange={onChange} />;
  return (
    <>
      <ValueView value={value} />
      <small>
        {t("This is too large to edit here.")}{" "}
        <button type="button" className="text-button" onClick={() => onChange("")}>
          {t("Type another value")}
        </button>
      </small>
    </>
  );
}
