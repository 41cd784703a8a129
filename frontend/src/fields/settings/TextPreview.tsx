import { CornerDownRight } from "lucide-react";
import { t } from "../../i18n";
import { valueInWords } from "../values/labels";
import { usePreview } from "../values/usePreview";

/** What a text with chips came to in the last run, on one quiet line. */
export function TextPreview({ source, syntax }: { source: string; syntax: "template" | "url" }) {
  const value = usePreview(source, syntax)?.value;
  if (value === undefined) return null;
  const shown = typeof value === "string" && value ? value : valueInWords(value);
  return (
    <small className="text-preview" title={`${t("With the values of the last run")}\n${shown}`}>
      <CornerDownRight size={12} />
      <span className="truncate">{shown}</span>
    </small>
  );
}
