import { Code } from "lucide-react";
import { lazy, Suspense, useState, type ReactNode } from "react";
import type { Field } from "../../api/flow";
import { isObject, stringifyJson, type Value } from "../../api/json";
import { DecisionsSetting } from "../../decisions/DecisionsSetting";
import { asTable, NEW_TABLE } from "../../decisions/table";
import { isAddedPort } from "../../document/ports";
import { t } from "../../i18n";
import { IconButton, Select, Switch, Textarea } from "../../kit";
import { AskedFields } from "../../people/AskedFields";
import { readAssignees } from "../../people/assignees";
import { AssigneesSetting } from "../../people/AssigneesSetting";
import { ConditionEditor } from "../condition/ConditionEditor";
import { ShowInputs } from "../../people/ShowInputs";
import { ChipField } from "../editor/ChipField";
import { FormulaField } from "../editor/FormulaField";
import { bare, slotsOf } from "../formula/template";
import { showCell } from "../formula/typed";
import { ColumnInput } from "../lists/ColumnInput";
import { ValueButton } from "../values/ValueButton";
import { DurationSetting } from "./Duration";
import { areInputs, Inputs } from "./Inputs";
import { hasJsonDraft, JsonText } from "./JsonText";
import { CredentialSelect, FlowSelect, KnowledgeSelect } from "./lookups";
import { Ports } from "./Ports";
import { areRows, Rows } from "./Rows";
import { DateSetting, NumberSetting, TimeSetting } from "./scalars";
import { Setting, type EditorOf } from "./Setting";
import { TextPreview } from "./TextPreview";
import { Pairs, ValueEditor } from "./ValueEditor";

const PythonField = lazy(() => import("../editor/PythonField"));
const SqlField = lazy(() => import("../editor/SqlField"));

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
      ) : (
        <FriendlyForm field={field} draftKey={draftKey} error={error} {...editor} />
      )}
    </Setting>
  );
}

const isStructured = ({ kind }: Field, value: Value | undefined) =>
  STRUCTURED.includes(kind) || Array.isArray(value) || isObject(value);

type FormProps = EditorOf<Value> & Pick<Props, "field" | "draftKey">;

const asFormula = (value: Value | undefined) =>
  typeof value === "string" ? value : value === undefined ? "" : stringifyJson(value);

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

/** A value of a shape that its editor cannot show, as a file may hold, gets the editor of any value. */
function FriendlyForm({ field, draftKey, error, ...editor }: FormProps & Pick<Props, "error">) {
  const { kind } = field;
  const { label, value, onChange } = editor;
  if (kind === "expression") return <ValueButton label={label} value={bare(asFormula(value))} onChange={onChange} />;
  if (kind === "boolean")
    return <Switch aria-label={label} checked={(value ?? field.default) === true} onChange={onChange} />;
  if (kind === "inputs") {
    const inputs = value ?? [];
    return areInputs(inputs) ? (
      <Inputs value={inputs} kinds={Object.keys(field.choices)} onChange={onChange} />
    ) : (
      <JsonText draftKey={draftKey} {...editor} />
    );
  }
  if (kind === "fields") {
    const fields = value ?? [];
    return areInputs(fields) ? (
      <AskedFields value={fields} onChange={onChange} />
    ) : (
      <JsonText draftKey={draftKey} {...editor} />
    );
  }
  if (kind === "people") {
    const people = readAssignees(value);
    return people ? <AssigneesSetting {...editor} value={people} /> : <JsonText draftKey={draftKey} {...editor} />;
  }
  if (kind === "ports") {
    const ports = value ?? field.default ?? [];
    if (Array.isArray(ports) && ports.every(isAddedPort)) return <Ports {...editor} value={ports} />;
  }
  if (kind === "decisions") {
    const table = asTable(value ?? NEW_TABLE);
    if (!table) return <JsonText draftKey={draftKey} {...editor} />;
    return <DecisionsSetting value={table} error={error} onChange={onChange} />;
  }
  if (kind === "rows") {
    const rows = value ?? field.default ?? [];
    if (!areRows(rows)) return <JsonText draftKey={draftKey} {...editor} />;
    const cell = (column: Field, at: number, change: Props["onChange"]) => (
      <NodeField
        key={column.name}
        field={column}
        draftKey={`${draftKey} ${at} ${column.name}`}
        value={rows[at]![column.name]}
        onChange={change}
      />
    );
    return <Rows field={field} value={rows} onChange={onChange} cell={cell} />;
  }
  if ((kind === "pairs" || kind === "variables") && (value === undefined || isObject(value))) {
    return (
      <>
        <Pairs
          label={label}
          value={value ?? {}}
          areVariables={kind === "variables"}
          onChange={(pairs) => onChange(Object.keys(pairs).length ? pairs : undefined)}
        />
        {field.name === "show" && <ShowInputs value={value ?? {}} onChange={onChange} />}
      </>
    );
  }
  if (isStructured(field, value)) return <ValueEditor {...editor} value={value ?? ""} invitesFields />;
  if (kind === "number") return <NumberSetting {...editor} placeholder={showCell(field.default)} />;
  if (kind === "duration") return <DurationSetting {...editor} fallback={field.default} />;
  if (kind === "date") return <DateSetting {...editor} />;
  if (kind === "time") return <TimeSetting {...editor} />;

  const written = asFormula(value);
  if (kind === "column") return <ColumnInput {...editor} value={written} of={field.of} />;
  if (kind === "sql") {
    return (
      <Suspense>
        <SqlField {...editor} value={written} />
      </Suspense>
    );
  }
  if (kind === "credential") return <CredentialSelect {...editor} value={written} kinds={Object.keys(field.choices)} />;
  if (kind === "knowledge") return <KnowledgeSelect {...editor} value={written} />;
  if (kind === "flow") return <FlowSelect {...editor} value={written} />;
  if (kind === "choice") {
    const chosen = written || asFormula(field.default ?? undefined);
    const labels = new Map([[chosen, chosen || t("Choose…")], ...Object.entries(field.choices)]);
    const options = [...new Set([...Object.keys(field.choices), chosen])].map((each) => ({
      value: each,
      label: t(labels.get(each)!),
    }));
    return <Select aria-label={label} value={chosen} options={options} onChange={onChange} />;
  }
  return (
    <>
      <ChipField
        label={label}
        value={written}
        onChange={onChange}
        multiline={kind === "long_text" || kind === "html"}
        placeholder={kind === "url" ? "https://" : undefined}
      />
      {slotsOf(written).length > 0 && kind !== "several" && (
        <TextPreview source={written} syntax={kind === "url" ? "url" : "template"} />
      )}
    </>
  );
}
