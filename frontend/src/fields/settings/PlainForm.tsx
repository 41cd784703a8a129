import { lazy, Suspense } from "react";
import type { Field } from "../../api/flow";
import { stringifyJson, type Value } from "../../api/json";
import { t } from "../../i18n";
import { Select, Switch } from "../../kit";
import { ChipField } from "../editor/ChipField";
import { bare, slotsOf } from "../formula/template";
import { showCell } from "../formula/typed";
import { ColumnInput } from "../lists/ColumnInput";
import { ValueButton } from "../values/ValueButton";
import { DurationSetting } from "./Duration";
import { CredentialSelect, FlowSelect, KnowledgeSelect } from "./lookups";
import { DateSetting, NumberSetting, TimeSetting } from "./scalars";
import type { EditorOf } from "./Setting";
import { TextPreview } from "./TextPreview";

const SqlField = lazy(() => import("../editor/SqlField"));

export const asFormula = (value: Value | undefined) =>
  typeof value === "string" ? value : value === undefined ? "" : stringifyJson(value);

/** The editor of a setting that is one text, number or choice. */
export function PlainForm({ field, ...editor }: EditorOf<Value> & { field: Field }) {
  const { kind } = field;
  const { label, value, onChange } = editor;
  const asText = { ...editor, value: asFormula(value) };
  switch (kind) {
    case "boolean":
      return <Switch aria-label={label} checked={(value ?? field.default) === true} onChange={onChange} />;
    case "number":
      return <NumberSetting {...editor} placeholder={showCell(field.default)} />;
    case "duration":
      return <DurationSetting {...editor} fallback={field.default} />;
    case "date":
      return <DateSetting {...editor} />;
    case "time":
      return <TimeSetting {...editor} />;
    case "expression":
      return <ValueButton {...editor} value={bare(asText.value)} />;
    case "column":
      return <ColumnInput {...asText} of={field.of} />;
    case "credential":
      return <CredentialSelect {...asText} kinds={Object.keys(field.choices)} />;
    case "knowledge":
      return <KnowledgeSelect {...asText} />;
    case "flow":
      return <FlowSelect {...asText} />;
    case "sql":
      return (
        <Suspense>
          <SqlField {...asText} />
        </Suspense>
      );
    case "choice": {
      const chosen = asText.value || asFormula(field.default ?? undefined);
      const labels = new Map(Object.entries(field.choices));
      if (!labels.has(chosen)) labels.set(chosen, chosen || t("Choose…"));
      const options = [...labels].map(([value, label]) => ({ value, label: t(label) }));
      return <Select aria-label={label} value={chosen} options={options} onChange={onChange} />;
    }
  }
  return (
    <>
      <ChipField
        {...asText}
        multiline={kind === "long_text" || kind === "html"}
        placeholder={kind === "url" ? "https://" : undefined}
      />
      {slotsOf(asText.value).length > 0 && kind !== "several" && (
        <TextPreview source={asText.value} syntax={kind === "url" ? "url" : "template"} />
      )}
    </>
  );
}
