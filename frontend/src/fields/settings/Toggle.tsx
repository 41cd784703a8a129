import { useId, type ReactNode } from "react";
import { Switch } from "../../kit";

interface Props {
  label: string;
  help: string;
  error?: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
  /** Shown while it is on. */
  children?: ReactNode;
}

export function Toggle({ label, help, error, checked, onChange, children }: Props) {
  const noteId = useId();
  return (
    <div className="setting-toggle">
      <Switch label={label} aria-describedby={noteId} checked={checked} onChange={onChange} />
      <small id={noteId} className={error && "field-error"}>
        {error ?? help}
      </small>
      {checked && children && <div className="setting-toggle-details">{children}</div>}
    </div>
  );
}
