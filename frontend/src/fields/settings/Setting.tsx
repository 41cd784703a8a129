import type { ReactNode } from "react";
import "./settings.css";

export interface SettingText {
  label: string;
  /** Shown in place of the label. */
  heading?: ReactNode;
  help?: string;
  error?: string;
  required?: boolean;
}

/** What the editor of one setting gets. Undefined means that it is not set. */
export interface EditorOf<Stored> {
  label: string;
  value: Stored | undefined;
  onChange: (value: Stored | undefined) => void;
}

/** A heading and a note round any number of controls, each of which has its own name. */
export function Setting({
  label,
  heading,
  help,
  error,
  required,
  tools,
  children,
}: SettingText & { tools?: ReactNode; children: ReactNode }) {
  return (
    <div className="setting" data-invalid={error ? true : undefined}>
      <div className="setting-heading">
        {heading ?? <span data-required={required || undefined}>{label}</span>}
        {tools}
      </div>
      {children}
      {error ? (
        <small className="field-error" role="alert">
          {error}
        </small>
      ) : (
        help && <small>{help}</small>
      )}
    </div>
  );
}
