import { Calendar, CircleDashed, Hash, List, Rows3, ToggleLeft, Type, type LucideIcon } from "lucide-react";
import { isNumber, type Value } from "../../api/json";

export type Kind = "text" | "number" | "boolean" | "date" | "list" | "object" | "unknown";

export const KIND_ICONS: Record<Kind, LucideIcon> = {
  text: Type,
  number: Hash,
  boolean: ToggleLeft,
  date: Calendar,
  list: List,
  object: Rows3,
  unknown: CircleDashed,
};

export function kindOf(value: Value | undefined): Kind {
  if (value === undefined || value === null) return "unknown";
  if (typeof value === "string") return /^\d{4}-\d\d-\d\d(?:$|[T ]\d\d:)/.test(value) ? "date" : "text";
  if (typeof value === "boolean") return "boolean";
  return isNumber(value) ? "number" : Array.isArray(value) ? "list" : "object";
}
