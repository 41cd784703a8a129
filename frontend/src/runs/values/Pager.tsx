import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight } from "lucide-react";
import { t } from "../../i18n";
import { formatNumber } from "../../i18n/format";
import { IconButton } from "../../kit";

interface Props {
  offset: number;
  size: number;
  total: number;
  onChange: (offset: number) => void;
}

export function Pager({ offset, size, total, onChange }: Props) {
  if (total <= size) return null;
  const last = Math.floor((total - 1) / size) * size;
  const range = {
    from: formatNumber(offset + 1),
    to: formatNumber(Math.min(offset + size, total)),
    total: formatNumber(total),
  };
  return (
    <div className="value-pager">
      <small>{t("{from}–{to} of {total}", range)}</small>
      <IconButton
        size="small"
        icon={ChevronFirst}
        label={t("First page")}
        disabled={offset === 0}
        onClick={() => onChange(0)}
      />
      <IconButton
        size="small"
        icon={ChevronLeft}
        label={t("Previous page")}
        disabled={offset === 0}
        onClick={() => onChange(offset - size)}
      />
      <IconButton
        size="small"
        icon={ChevronRight}
        label={t("Next page")}
        disabled={offset === last}
        onClick={() => onChange(offset + size)}
      />
      <IconButton
        size="small"
        icon={ChevronLast}
        label={t("Last page")}
        disabled={offset === last}
        onClick={() => onChange(last)}
      />
    </div>
  );
}
