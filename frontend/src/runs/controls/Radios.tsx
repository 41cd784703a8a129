import { useId, type ReactNode } from "react";
import { t } from "../../i18n";
import "./controls.css";

interface Props<T> {
  legend: ReactNode;
  value: T | undefined;
  options: { value: T; label: string; help: string }[];
  onChange: (value: T) => void;
}

export function Radios<T>({ legend, value, options, onChange }: Props<T>) {
  const name = useId();
  return (
    <fieldset className="radios">
      <legend>{legend}</legend>
      {options.map((option) => (
        <label key={option.label}>
          <input type="radio" name={name} checked={option.value === value} onChange={() => onChange(option.value)} />
          <span>{option.label}</span>
          <small>{option.help}</small>
        </label>
      ))}
    </fieldset>
  );
}

export type RetryVersion = "same" | "newest";

export function VersionChoice(choice: Pick<Props<RetryVersion>, "value" | "onChange">) {
  return (
    <Radios<RetryVersion>
      legend={t("Which version?")}
      options={[
        {
          value: "same",
          label: t("The same version"),
          help: t("For a fault outside, such as a service that was down."),
        },
        { value: "newest", label: t("The newest version"), help: t("For a flow that has been corrected since.") },
      ]}
      {...choice}
    />
  );
}
