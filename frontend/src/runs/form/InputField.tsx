import { useState } from "react";
import type { DeclaredInput } from "../../api/flow";
import { stringifyJson, type Value } from "../../api/json";
import { currentUser, type Me } from "../../api/me";
import { keyLabel } from "../../fields/values/labels";
import { isFile, type FileValue } from "../../files/file";
import { FileInput } from "../../files/FileInput";
import { t } from "../../i18n";
import { errorMessage, Field, Input, Select, Textarea } from "../../kit";
import { PersonPicker } from "../../people/PersonPicker";
import { Fold, ValueView } from "../values/ValueView";
import { inWords } from "../values/words";
import { readList, readRecord } from "./pasted";

/** What to send for a field's text. The server reads numbers and dates, so that no digit passes through a float. */
export function readAnswer({ type }: DeclaredInput, text: string): { value?: Value; fault?: string } {
  if (!text.trim()) return {};
  try {
    return {
      value:
        type === "list"
          ? readList(text)
          : type === "object"
            ? readRecord(text)
            : type === "file"
              ? readFileAnswer(text)
              : text,
    };
  } catch (error) {
    return { fault: errorMessage(error) };
  }
}

function readFileAnswer(text: string): FileValue | undefined {
  const record = text.startsWith("{") || text.startsWith("file:") ? readRecord(text) : undefined;
  return isFile(record) ? record : undefined;
}

interface Props {
  input: DeclaredInput;
  text: string;
  error?: string;
  upload?: (file: File) => Promise<FileValue>;
  onChange: (text: string) => void;
}

export function InputField({ input, text, error, upload, onChange }: Props) {
  const help = {
    list: t("One item a line, or paste rows from a spreadsheet with their headings."),
    object: t("One field a line, such as “city: Oslo”."),
  }[input.type as string];
  const structured = input.type === "list" || input.type === "object";
  const preview = structured ? readAnswer(input, text).value : undefined;
  return (
    <div className="input-field">
      <Field label={input.label || keyLabel(input.name)} required={input.required} help={help} error={error}>
        <Control input={input} text={text} upload={upload} onChange={onChange} />
      </Field>
      {preview !== undefined && (
        <Fold summary={t("Read as {what}", { what: inWords(preview) })}>
          <ValueView value={preview} />
        </Fold>
      )}
    </div>
  );
}

const LONGEST_LINE = 60;

function Control({ input, text, upload, onChange }: Props) {
  // A box of one line would hide most of a draft, and drop its line breaks.
  const [isProse, setIsProse] = useState(text.length > LONGEST_LINE);
  if (!isProse && text.includes("\n")) setIsProse(true);
  const shared = { name: input.name, "aria-required": input.required };
  const typed = {
    ...shared,
    value: text,
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
  const choose = (options: { value: string; label: string }[]) => (
    <Select {...shared} value={text} options={[{ value: "", label: t("Choose…") }, ...options]} onChange={onChange} />
  );
  switch (input.type) {
    case "boolean":
      return choose([
        { value: "true", label: t("yes") },
        { value: "false", label: t("no") },
      ]);
    case "choice":
      return input.choices?.length ? (
        choose(input.choices.map((value) => ({ value, label: value })))
      ) : (
        <Input {...typed} />
      );
    case "list":
    case "object":
      return <Textarea {...typed} rows={4} />;
    case "file":
      return (
        <FileInput
          upload={upload}
          {...shared}
          value={readAnswer(input, text).value as FileValue | undefined}
          onChange={(file) => onChange(file ? stringifyJson(file) : "")}
        />
      );
    case "person":
      // The visitor of a public form may not list the members.
      return (currentUser() as Me | null) ? (
        <PersonPicker {...shared} value={text} onChange={onChange} />
      ) : (
        <Input {...typed} />
      );
    case "number":
      return <Input {...typed} inputMode="decimal" />;
    case "date":
      // A date picker would drop a time of day.
      return <Input {...typed} type={text.includes("T") ? "text" : "date"} />;
    default:
      return isProse ? <Textarea {...typed} rows={6} /> : <Input {...typed} />;
  }
}
