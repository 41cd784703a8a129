import { ChevronDown, SquareFunction } from "lucide-react";
import { useId, useState } from "react";
import { t } from "../../i18n";
import { readPath } from "../formula/path";
import { KIND_ICONS } from "./kinds";
import { formulaLabel } from "./labels";
import { offerAt } from "./offers";
import { useScope } from "./scope";
import { ValueChooser, type Choosing } from "./ValueChooser";

interface Props {
  label: string;
  /** A bare formula. */
  value: string;
  onChange: (formula: string) => void;
  autoFocus?: boolean;
}

/** One value or formula as a chip, which opens the picker. */
export function ValueButton({ label, value, onChange, autoFocus }: Props) {
  const { document, groups } = useScope();
  const [choosing, setChoosing] = useState<Choosing>();
  const id = useId();
  const path = readPath(value);
  const Icon = path ? KIND_ICONS[offerAt(path, groups)?.kind ?? "unknown"] : SquareFunction;
  const words = formulaLabel(value, document);
  const trigger = (
    <button type="button" className="input value-button" aria-label={label} aria-describedby={id} autoFocus={autoFocus}>
      {value ? (
        <span id={id} className="chip accent" title={words}>
          <Icon size={14} />
          <span className="truncate">{words}</span>
        </span>
      ) : (
        <span id={id} className="muted truncate">
          {t("Choose a value")}
        </span>
      )}
      <ChevronDown className="push" />
    </button>
  );
  const onOpenChange = (open: boolean) => setChoosing(open ? { formula: value } : undefined);
  return <ValueChooser trigger={trigger} choosing={choosing} onOpenChange={onOpenChange} onChange={onChange} />;
}
