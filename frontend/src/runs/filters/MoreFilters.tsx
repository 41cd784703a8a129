import { useState } from "react";
import { t } from "../../i18n";
import { Button, Field, Input, Select } from "../../kit";
import { PersonPicker } from "../../people/PersonPicker";
import type { Names } from "../names";
import { inputOptions, type Choice, type Choices, type Option } from "./choices";
import { daysBack, fromLocal, toLocal } from "./times";
import { INPUT, LONGEST_TERM, type Filters } from "./useFilters";
import { useTyped } from "./useTyped";

type Bound = ReturnType<Filters["bind"]>;

export function MoreFilters({ filters, choices, names }: { filters: Filters; choices: Choices; names: Names }) {
  const { query, bind, change } = filters;
  const pick = (name: keyof Choices) => <Picked {...choices[name]} {...bind(name)} />;
  const periods = { 1: t("Today"), 7: t("Last 7 days"), 30: t("Last 30 days") };
  return (
    <div className="more-filters">
      {query.has("flow") ? (
        <>
          {pick("outcome")}
          {pick("version")}
          {pick("edge")}
          {pick("failed_node")}
        </>
      ) : (
        <small className="more-filters-wide">{t("Choose a flow to filter by outcome, version, edge or node.")}</small>
      )}
      {pick("trigger")}
      {pick("test")}
      <Time label={t("Since")} {...bind("since")} />
      <Time label={t("Before")} {...bind("until")} />
      <div className="row more-filters-wide">
        {Object.entries(periods).map(([days, label]) => (
          <Button key={days} size="small" onClick={() => change({ since: daysBack(Number(days)), until: "" })}>
            {label}
          </Button>
        ))}
      </div>
      <InputFilter declared={inputOptions(names)} onAdd={(name, value) => change({ [INPUT + name]: value })} />
      <Field label={t("Requester")}>
        <PersonPicker {...bind("requester")} />
      </Field>
    </div>
  );
}

function Picked({ label, options, value, onChange }: Choice & Bound) {
  // The address may name a part that only another version has.
  const unlisted = value && !options.some((option) => option.value === value) ? [{ value, label: value }] : [];
  return (
    <Field label={label}>
      <Select options={[{ value: "", label: t("Any") }, ...options, ...unlisted]} value={value} onChange={onChange} />
    </Field>
  );
}

function Time({ label, value, onChange }: Bound & { label: string }) {
  const box = useTyped({ value: toLocal(value), onChange: (local) => onChange(fromLocal(local)) });
  return (
    <Field label={label}>
      <Input type="datetime-local" max="9999-12-31T23:59" {...box} />
    </Field>
  );
}

/** A field is picked from those that the flow declares. With none declared, its name is typed. */
function InputFilter({ declared, onAdd }: { declared: Option[]; onAdd: (name: string, value: string) => void }) {
  const [chosen, setChosen] = useState("");
  const [value, setValue] = useState("");
  const name = chosen.trim() || declared[0]?.value;
  return (
    <form
      className="more-filters-wide input-filter"
      onSubmit={(event) => {
        event.preventDefault();
        onAdd(name!, value);
        setValue("");
      }}
    >
      <Field label={t("Input field")}>
        {declared.length > 0 ? (
          <Select options={declared} value={name!} onChange={setChosen} />
        ) : (
          <Input value={chosen} maxLength={LONGEST_TERM} onChange={(event) => setChosen(event.target.value)} />
        )}
      </Field>
      <Field label={t("Has the value")}>
        <Input value={value} maxLength={LONGEST_TERM} onChange={(event) => setValue(event.target.value)} />
      </Field>
      <Button type="submit" disabled={!name || !value.trim()}>
        {t("Add")}
      </Button>
    </form>
  );
}
