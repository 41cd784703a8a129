import { Settings2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { DeclaredInput, InputType } from "../../api/flow";
import { isObject, stringifyJson, type Value } from "../../api/json";
import { t } from "../../i18n";
import { Checkbox, Field, IconButton, Input, Select, Textarea } from "../../kit";
import { PersonPicker } from "../../people/PersonPicker";
import { toVariableName } from "../formula/tokens";
import { numberOrAsTyped, readNumber, showCell } from "../formula/typed";
import { useDraft } from "../useDraft";
import { INPUT_TYPES } from "../values/inputTypes";
import { keyLabel } from "../values/labels";
import { freeName } from "./pairs";
import { AddButton, MoveButtons, RemoveButton } from "./entries";
import { withChanges } from "./withChanges";

export function areInputs(value: Value): value is DeclaredInput[] {
  const isInput = (each: Value) => isObject(each) && typeof each.name === "string" && Array.isArray(each.choices ?? []);
  return Array.isArray(value) && value.every(isInput);
}

/** What a run is told when it starts, or what a step gathers. */
export function Inputs({
  value: inputs,
  kinds,
  addLabel = kinds.length ? t("Add a value") : t("Add an input"),
  prefill,
  onChange,
}: {
  value: DeclaredInput[];
  /** The only kinds of value on offer, if any are named. */
  kinds: string[];
  addLabel?: string;
  /** An editor of the `default` that is always shown, in place of that for a fixed one. */
  prefill?: (input: DeclaredInput, onChange: (value: Value | undefined) => void) => ReactNode;
  onChange: (inputs: DeclaredInput[]) => void;
}) {
  // Callers know an input by name, so the name follows the label only while the input is new.
  const [newNames, setNewNames] = useState<string[]>([]);
  const [detailed, setDetailed] = useState<number>();
  const types = Object.entries(INPUT_TYPES).filter(([type]) => kinds.length === 0 || kinds.includes(type));
  const nameFor = (label: string, at?: number) =>
    freeName(
      toVariableName(label.toLowerCase()) || t("Value").toLowerCase(),
      inputs.flatMap(({ name }, other) => (other === at ? [] : name)),
    );

  function add() {
    const name = nameFor("");
    setNewNames([...newNames, name]);
    onChange([...inputs, { name, type: "text", required: true }]);
  }

  function change(at: number, changes: Partial<DeclaredInput>) {
    const input = inputs[at]!;
    const name = "label" in changes && newNames.includes(input.name) ? nameFor(changes.label ?? "", at) : undefined;
    if (name) setNewNames([...newNames.filter((each) => each !== input.name), name]);
    onChange(inputs.with(at, withChanges(input, name ? { ...changes, name } : changes)));
  }

  function remove(at: number) {
    setDetailed(undefined);
    onChange(inputs.toSpliced(at, 1));
  }

  function move(moved: DeclaredInput[], to: number) {
    setDetailed(to);
    onChange(moved);
  }

  return (
    <div className="entries">
      {inputs.map((input, at) => {
        const isNew = newNames.includes(input.name);
        const name = input.label || keyLabel(input.name);
        const untyped = input.type ? [] : [{ value: "", label: t("Anything") }];
        return (
          <div key={at} className="declared-input" role="group" aria-label={t("Input {number}", { number: at + 1 })}>
            <div className="declared-input-main">
              <Input
                aria-label={t("Label")}
                placeholder={isNew ? t("For example, Amount") : name}
                value={input.label ?? ""}
                autoFocus={isNew && !input.label}
                onChange={({ target }) => change(at, { label: target.value || undefined })}
              />
              <Select
                aria-label={t("Kind of value")}
                value={input.type ?? ""}
                options={[...untyped, ...types.map(([value, label]) => ({ value, label }))]}
                onChange={(type) => change(at, { type: type as InputType, default: undefined, choices: undefined })}
              />
            </div>
            {input.type === "choice" && (
              <Choices value={input.choices ?? []} onChange={(choices) => change(at, { choices })} />
            )}
            {prefill?.(input, (value) => change(at, { default: value }))}
            {!prefill && (detailed === at || (input.type === "number" && !input.required)) && (
              <DefaultValue input={input} onChange={(value) => change(at, { default: value })} />
            )}
            {detailed === at && (
              <Field
                label={t("Name in formulas and for callers")}
                help={t("Formulas in this flow follow a change. Other systems that send it must be told.")}
              >
                <Input value={input.name} onChange={({ target }) => change(at, { name: target.value })} />
              </Field>
            )}
            <div className="row declared-input-tools">
              <Checkbox
                label={t("Required")}
                checked={!!input.required}
                onChange={(required) => change(at, { required: required || undefined })}
              />
              <span className="push" />
              {detailed === at && <MoveButtons list={inputs} at={at} onMove={move} />}
              <IconButton
                icon={Settings2}
                size="small"
                label={t("Default, name and order")}
                aria-expanded={detailed === at}
                onClick={() => setDetailed(detailed === at ? undefined : at)}
              />
              <RemoveButton name={name} onClick={() => remove(at)} />
            </div>
          </div>
        );
      })}
      <AddButton onClick={add}>{addLabel}</AddButton>
    </div>
  );
}

function Choices({ value, onChange }: { value: string[]; onChange: (choices: string[]) => void }) {
  const { draft, edit, settle } = useDraft(value, onChange, {
    show: (choices) => choices.join("\n"),
    read: (lines) => [...new Set(lines.split("\n").map((line) => line.trim()))].filter(Boolean),
  });
  const label = t("The choices, one on each line");
  return (
    <Textarea
      aria-label={label}
      placeholder={label}
      value={draft}
      onChange={({ target }) => edit(target.value)}
      onBlur={settle}
    />
  );
}

function DefaultValue({ input, onChange }: { input: DeclaredInput; onChange: (value: Value | undefined) => void }) {
  const { type, choices = [] } = input;
  const { draft, edit, settle } = useDraft<Value | undefined, string>(input.default, onChange, {
    show: (value) => (type === "list" && Array.isArray(value) ? value.map(showCell).join("\n") : showCell(value)),
    read(typed) {
      if (!typed) return undefined;
      if (type === "list")
        return typed
          .split("\n")
          .filter(Boolean)
          .map((line) => readNumber(line) ?? line);
      return type === "boolean" ? typed === "true" : type === "number" ? numberOrAsTyped(typed) : typed;
    },
  });
  const label = t("If it is left out");
  const isNested = [input.default].flat().some((part) => isObject(part) || Array.isArray(part));
  if (isNested) return <small className="truncate">{`${label}: ${stringifyJson(input.default)}`}</small>;
  if (type === "file" || type === "object") return null;

  const yesOrNo = [
    { value: "true", label: t("yes") },
    { value: "false", label: t("no") },
  ];
  const options = type === "boolean" ? yesOrNo : choices.map((value) => ({ value, label: value }));
  const typing = {
    value: draft,
    onChange: ({ target }: { target: { value: string } }) => edit(target.value),
    onBlur: settle,
  };
  return (
    <Field label={label}>
      {type === "person" ? (
        <PersonPicker value={draft} onChange={edit} />
      ) : type === "boolean" || type === "choice" ? (
        <Select value={draft} options={[{ value: "", label: t("Empty value") }, ...options]} onChange={edit} />
      ) : type === "list" ? (
        <Textarea placeholder={t("One item on each line")} {...typing} />
      ) : (
        <Input type={type === "date" ? "date" : "text"} {...typing} />
      )}
    </Field>
  );
}
