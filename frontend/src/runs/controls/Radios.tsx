import { useId, type ReactNode } from "react";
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
