import { Code } from "lucide-react";
import { lazy, Suspense, useState, type ReactNode } from "react";
import type { Field } from "../../api/flow";
import { isObject, type Value } from "../../api/json";
import { DecisionsSetting } from "../../decisions/DecisionsSetting";
import { asTable, NEW_TABLE } from "../../decisions/table";
import { isAddedPort } from "../../document/ports";
import { t } from "../../i18n";
import { IconButton, Textarea } from "../../kit";
import { AskedFields } from "../../people/AskedFields";
import { readAssignees } from "../../people/assignees";
import { AssigneesSetting } from "../../people/AssigneesSetting";
import { ShowInputs } from "../../people/ShowInputs";
import { ConditionEditor } from "../condition/ConditionEditor";
import { FormulaField } from "../editor/FormulaField";
import { areInputs, Inputs } from "./Inputs";
import { hasJsonDraft, JsonText } from "./JsonText";
import { asFormula, PlainForm } from "./PlainForm";
import { Ports } from "./Ports";
import { areRows, Rows } from "./Rows";
import { Setting, type EditorOf } from "./Setting";
import { Pairs, ValueEditor } from "./ValueEditor";

const PythonField = lazy(() => import("../editor/PythonField"));

interface Props {
  field: Field;
  /** Tells this setting from every other, for keeping text that cannot be stored yet. */
  draftKey: string;
  value: Value | undefined;
  error?: string;
  heading?: ReactNode;
  /** For code: the variables that it is given. */
  names?: string[];
  onChange: (value: Value | undefined) => void;
}

const ALWAYS_PICKED: Field["kind"][] = ["boolean", "choice", "column"];
const STRUCTURED: Field["kind"][] = [
  "value",
  "pairs",
  "variables",
  "rows",
  "decisions",
  "inputs",
  "fields",
  "people",
  "ports",
];

/** One setting, in the editor for its kind or as text. */
export function NodeField({ field, draftKey, value: stored, error, heading, names = [], onChange }: Props) {
  const [asText, setAsText] = useState(() => hasJsonDraft(draftKey));
  const value = stored ?? undefined;
  // A time's help is about its text; the picker has the user's own zone beside it.
  const hidesHelp = field.kind === "time" && !asText;
  const text = {
    label: t(field.label),
    help: hidesHelp ? undefined : t(field.help),
    required: field.required,
    error,
    heading,
  };
  const editor = { label: text.label, value, onChange: (next?: Value) => onChange(next === "" ? undefined : next) };
  if (field.kind === "condition")
    return <ConditionEditor {...text} value={asFormula(value)} onChange={editor.onChange} />;

  if (field.kind === "python") {
    return (
      <Setting {...text}>
        <Suspense>
          <PythonField {...editor} value={asFormula(value)} names={names} />
        </Suspense>
      </Setting>
    );
  }

  const switcher = !ALWAYS_PICKED.includes(field.kind) && (
    <IconButton
      className="setting-switch"
      icon={Code}
      size="small"
      label={t("Edit as text")}
      aria-pressed={asText}
      onClick={() => setAsText(!asText)}
    />
  );
  return (
    <Setting {...text} tools={switcher}>
      {asText ? (
        <TextForm field={field} draftKey={draftKey} {...editor} />
      ) : field.kind !== "expression" && isStructured(field, value) ? (
        <StructuredForm field={field} draftKey={draftKey} error={error} {...editor} />
      ) : (
        <PlainForm field={field} {...editor} />
      )}
    </Setting>
  );
}

const isStructured = ({ kind }: Field, value: Value | undefined) =>
  STRUCTURED.includes(kind) || Array.isArray(value) || isObject(value);

type FormProps = EditorOf<Value> & Pick<Props, "field" | "draftKey">;

function TextForm({ field, draftKey, ...editor }: FormProps) {
  const { label, value, onChange } = editor;
  if (field.kind === "expression") return <FormulaField {...editor} value={asFormula(value)} />;
  if (isStructured(field, value)) return <JsonText draftKey={draftKey} {...editor} />;
  return (
    <Textarea
      className="setting-text"
      aria-label={label}
      rows={2}
      value={asFormula(value)}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}

/** A file may hold a value of a shape that the setting's own editor cannot show. That gets a more general one. */
function StructuredForm({ field, draftKey, error, ...editor }: FormProps & Pick<Props, "error">) {
  const { value, onChange } = editor;
  const list = value ?? field.default ?? [];
  const asJson = <JsonText draftKey={draftKey} {...editor} />;
  switch (field.kind) {
    case "inputs":
      return areInputs(list) ? <Inputs value={list} kinds={Object.keys(field.choices)} onChange={onChange} /> : asJson;
    case "fields":
      return areInputs(list) ? <AskedFields value={list} onChange={onChange} /> : asJson;
    case "ports":
      return Array.isArray(list) && list.every(isAddedPort) ? <Ports {...editor} value={list} /> : asJson;
    case "people": {
      const people = readAssignees(value);
      return people ? <AssigneesSetting {...editor} value={people} /> : asJson;
    }
    case "decisions": {
      const table = asTable(value ?? NEW_TABLE);
      return table ? <DecisionsSetting value={table} error={error} onChange={onChange} /> : asJson;
    }
    case "rows": {
      if (!areRows(list)) return asJson;
      const cell = (column: Field, at: number, change: Props["onChange"]) => (
        <NodeField
          key={column.name}
          field={column}
          draftKey={`${draftKey} ${at} ${column.name}`}
          value={list[at]![column.name]}
          onChange={change}
        />
      );
      return <Rows field={field} value={list} onChange={onChange} cell={cell} />;
    }
    case "pairs":
    case "variables":
      if (value !== undefined && !isObject(value)) break;
      return (
        <>
          <Pairs
            label={editor.label}
            value={value ?? {}}
            areVariables={field.kind === "variables"}
            onChange={(pairs) => onChange(Object.keys(pairs).length ? pairs : undefined)}
          />
          {field.name === "show" && <ShowInputs value={value ?? {}} onChange={onChange} />}
        </>
      );
  }
  return <ValueEditor {...editor} value={value ?? ""} invitesFields />;
}
