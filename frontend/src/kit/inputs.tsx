import { ChevronDown, Search } from "lucide-react";
import { createContext, use, useId, type ComponentProps, type ReactNode } from "react";
import type { Choice } from "./choice";
import { classes } from "./classes";
import "./inputs.css";

/** What is searched for travels in an address, and those are short. */
export const LONGEST_SEARCH = 200;

const FieldContext = createContext<{ id?: string; "aria-describedby"?: string; "aria-invalid"?: boolean }>({});

/** The attributes that tie a control to the `Field` round it. */
function useField() {
  return use(FieldContext);
}

interface FieldProps {
  label: ReactNode;
  help?: ReactNode;
  error?: ReactNode;
  required?: boolean;
  /** One control. */
  children: ReactNode;
}

export function Field({ label, help, error, required, children }: FieldProps) {
  const id = useId();
  const noteId = error || help ? `${id}-note` : undefined;
  return (
    <div className="field">
      <label htmlFor={id} data-required={required || undefined}>
        {label}
      </label>
      <FieldContext value={{ id, "aria-describedby": noteId, "aria-invalid": Boolean(error) }}>{children}</FieldContext>
      {error ? (
        <small id={noteId} className="field-error" role="alert">
          {error}
        </small>
      ) : (
        help && <small id={noteId}>{help}</small>
      )}
    </div>
  );
}

export function Input({ className, ...rest }: ComponentProps<"input">) {
  return <input className={classes("input", className)} autoComplete="off" {...useField()} {...rest} />;
}

export function SearchInput({ label, className, ...rest }: ComponentProps<"input"> & { label: string }) {
  return (
    <span className={classes("search-input", className)}>
      <Search />
      <Input type="search" maxLength={LONGEST_SEARCH} aria-label={label} placeholder={label} {...rest} />
    </span>
  );
}

export function Textarea({ className, ...rest }: ComponentProps<"textarea">) {
  return <textarea className={classes("input", className)} rows={3} {...useField()} {...rest} />;
}

type SelectProps<T extends string> = Choice<T> & Omit<ComponentProps<"select">, "value" | "onChange">;

export function Select<T extends string>({ options, onChange, className, ...rest }: SelectProps<T>) {
  return (
    <span className={classes("select", className)}>
      <select className="input" onChange={(event) => onChange(event.target.value as T)} {...useField()} {...rest}>
        {options.map(({ value, label, disabled }) => (
          <option key={value} value={value} disabled={disabled}>
            {label}
          </option>
        ))}
      </select>
      <ChevronDown />
    </span>
  );
}

type ToggleProps = Omit<ComponentProps<"input">, "onChange"> & {
  checked: boolean;
  onChange: (checked: boolean) => void;
  /** Leave it out inside a `Field`, or beside an `aria-label`. */
  label?: ReactNode;
};

export function Checkbox({ label, onChange, ...rest }: ToggleProps) {
  return (
    <label className="toggle">
      <input type="checkbox" onChange={(event) => onChange(event.target.checked)} {...useField()} {...rest} />
      {label}
    </label>
  );
}

export function Switch(props: ToggleProps) {
  return <Checkbox role="switch" {...props} />;
}

/** A few options side by side, such as "Builder | Text". */
export function Segmented<T extends string>({ label, value, options, onChange }: Choice<T> & { label: string }) {
  return (
    <div className="segmented" role="group" aria-label={label}>
      {options.map((option) => (
        <button
          key={option.value}
          type="button"
          aria-pressed={option.value === value}
          disabled={option.disabled}
          onClick={() => onChange(option.value)}
        >
          {option.label}
        </button>
      ))}
    </div>
  );
}
