import type { DeclaredInput } from "../../api/flow";
import { stringifyJson, type Value } from "../../api/json";
import { keyLabel } from "../../fields/values/labels";
import { t } from "../../i18n";
import { errorMessage, Field, Input, Select, Textarea, toastError } from "../../kit";
import { Fold, inWords, ValueView } from "../values/ValueView";
import { readList, readRecord } from "./pasted";

const LARGEST_FILE_MB = 1;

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

const readFileAnswer = (text: string) => (text.startsWith("{") ? readRecord(text) : text);

interface Props {
  input: DeclaredInput;
  text: string;
  error?: string;
  onChange: (text: string) => void;
}

export function InputField({ input, text, error, onChange }: Props) {
  const help = {
    list: t("One item a line, or paste rows from a spreadsheet with their headings."),
    object: t("One field a line, such as “city: Oslo”."),
    file: t("A text file of up to {size} MB.", { size: LARGEST_FILE_MB }),
  }[input.type as string];
  const structured = input.type === "list" || input.type === "object";
  const preview = structured ? readAnswer(input, text).value : undefined;
  return (
    <div className="input-field">
      {" "}
      <Field label={input.label || keyLabel(input.name)} required={input.required} help={help} error={error}>
        <Control input={input} text={text} onChange={onChange} />
      </Field>
      {preview !== undefined && (
        <Fold summary={t("Read as {what}", { what: inWords(preview) })}>
          <ValueView value={preview} />
        </Fold>
      )}
    </div>
  );
}

function Control({ input, text, onChange }: Props) {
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
      return <Input {...shared} type="file" onChange={({ target }) => readFile(target).then(onChange, toastError)} />;
    case "number":
      return <Input {...typed} inputMode="decimal" />;
    case "date":
      // A date picker would drop a time of day.
      return <Input {...typed} type={text.includes("T") ? "text" : "date"} />;
    default:
      return <Input {...typed} />;
  }
}

async function readFile(picker: HTMLInputElement): Promise<string> {
  const file = picker.files?.[0];
  if (!file) return "";
  const text = file.size <= LARGEST_FILE_MB * 2 ** 20 ? await file.text() : undefined;
  if (text !== undefined && !text.includes("\ufffd")) return stringifyJson({ name: file.name, text });
  picker.value = "";
  throw new Error(
    t("“{name}” is not a UTF-8 text file of up to {size} MB.", { name: file.name, size: LARGEST_FILE_MB }),
  );
}
