import { CornerDownRight } from "lucide-react";
import { valueInWords } from "../values/labels";
import { basisOf } from "../values/PreviewNote";
import { useScope } from "../values/scope";
import { usePreview } from "../values/usePreview";

/** What a text with chips came to in the last run, on one quiet line. */
export function TextPreview({ source, syntax }: { source: string; syntax: "template" | "url" }) {
  const { samples } = useScope();
  const value = usePreview(source, syntax)?.value;
  if (value === undefined) return null;
  const shown = typeof value === "string" && value ? value : valueInWords(value);
  return (
    <small className="text-preview" title={samples ? `${basisOf(samples)}\n${shown}` : shown}>
      <CornerDownRight size={12} />
      <span className="truncate">{shown}</span>
    </small>
  );
}
