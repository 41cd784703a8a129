import { ChevronDown, SquareFunction } from "lucide-react";
import { useState } from "react";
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
  const path = readPath(value);
  const Icon = path ? KIND_ICONS[offerAt(path, groups)?.kind ?? "unknown"] : SquareFunction;
  const words = value ? formulaLabel(value, document) : t("Choose a value");
  const trigger = (
    <button type="button" className="input value-button" aria-label={`${label}: ${words}`} autoFocus={autoFocus}>
      {value ? (
        <span className="chip accent" title={words}>
          <Icon size={14} />
          <span className="truncate">{words}</span>
        </span>
      ) : (
        <span className="muted truncate">{words}</span>
      )}
      <ChevronDown className="push" />
    </button>
  );
  const onOpenChange = (open: boolean) => setChoosing(open ? { formula: value } : undefined);
  return <ValueChooser trigger={trigger} choosing={choosing} onOpenChange={onOpenChange} onChange={onChange} />;
}
