import { useMutation } from "@tanstack/react-query";
import { useState, type ChangeEvent } from "react";
import { parseJson, type Value, type ValueObject } from "../../api/json";
import { readNumber } from "../../fields/formula/typed";
import { t } from "../../i18n";
import { errorAt, Field, FormDialog, Input, refusal, Select, Textarea } from "../../kit";
import { numberIn } from "../numbers";
import { asTyped, linesOf, typeOf, TYPES, useChangeEnv, type Type } from "./env";

const TYPE_OPTIONS = Object.entries(TYPES).map(([value, label]) => ({ value: value as Type, label }));
const YES_OR_NO = [
  { value: "true", label: t("Yes") },
  { value: "false", label: t("No") },
];

function read(type: Type, typed: string): Value {
  if (type === "text") return typed;
  if (type === "number") return numberIn("value", typed);
  if (type === "boolean") return typed === "true";
  if (type === "list") return linesOf(typed);
  try {
    return parseJson(typed);
  } catch {
    throw refusal("value", t("This is not valid JSON."));
  }
}

interface Props {
  values: ValueObject;
  /** Of the value to edit; without it, one is added. */
  name?: string;
  onClose: () => void;
}

export function ValueDialog({ values, name: saved, onClose }: Props) {
  const change = useChangeEnv();
  const before = (saved && values[saved]) ?? "";
  const [typedName, setTypedName] = useState("");
  const name = saved ?? typedName.normalize("NFKC").trim().replace(/\s+/g, "_");
  const [chosenType, setType] = useState(saved ? typeOf(before) : undefined);
  const [typed, setTyped] = useState(asTyped(before));
  const type = chosenType ?? (readNumber(typed) === undefined ? "text" : "number");
  const saving = useMutation({
    mutationFn: async () => {
      if (!saved && Object.hasOwn(values, name)) throw refusal("name", t("There is already a value with this name."));
      await change({ [name]: read(type, typed) });
    },
    onSuccess: onClose,
  });
  const box = {
    value: typed,
    onChange: (event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) => setTyped(event.target.value),
  };
  const hasLines = type === "list" || type === "json" || asTyped(before).includes("\n");
  return (
    <FormDialog
      title={saved ? t("Edit {name}", { name: saved }) : t("Add a value")}
      description={saved && t("Runs that have already started keep the old value.")}
      mutation={saving}
      onClose={onClose}
    >
      {!saved && (
        <Field label={t("Name")} error={errorAt(saving.error, "name")}>
          <Input
            value={typedName}
            placeholder="APPROVAL_LIMIT"
            onChange={(event) => setTypedName(event.target.value)}
          />
        </Field>
      )}
      <div className="field-pair" data-uneven>
        <Field
          label={t("Value")}
          help={type === "list" && t("One item on each line.")}
          error={errorAt(saving.error, "value")}
        >
          {type === "boolean" ? (
            <Select value={String(typed === "true")} options={YES_OR_NO} onChange={setTyped} />
          ) : hasLines ? (
            <Textarea {...box} />
          ) : (
            <Input {...box} />
          )}
        </Field>
        <Field label={t("Kind")}>
          <Select value={type} options={TYPE_OPTIONS} onChange={setType} />
        </Field>
      </div>
    </FormDialog>
  );
}
