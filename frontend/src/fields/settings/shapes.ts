/** The kinds of value that the user chooses between, and what becomes of a value that is given another. */
import { isNumber, isObject, type Value } from "../../api/json";
import { t } from "../../i18n";
import { readAmount } from "../formula/typed";
import { readPairs } from "./pairs";

export const SHAPES = {
  text: t("Text"),
  number: t("Number"),
  boolean: t("Yes or no"),
  list: t("List"),
  object: t("Named values"),
  nothing: t("Empty value"),
};
export type Shape = keyof typeof SHAPES;

export function shapeOf(value: Value): Shape {
  if (value === null) return "nothing";
  if (typeof value === "string") return "text";
  return typeof value === "boolean" ? "boolean" : isNumber(value) ? "number" : Array.isArray(value) ? "list" : "object";
}

/** Keeps what it can: a text becomes a list's first item, and a list's first item becomes the text. */
export function reshaped(value: Value, shape: Shape): Value {
  const members = Array.isArray(value)
    ? value
    : isObject(value)
      ? Object.values(value)
      : value === "" || value === null
        ? []
        : [value];
  if (shape === "list") return members;
  if (shape === "object")
    return isObject(value)
      ? value
      : readPairs(
          members.map((member) => ["", member]),
          false,
        );
  if (shape === "boolean" || shape === "nothing") return shape === "boolean" ? value !== false : null;
  const [first] = members;
  const text = typeof first === "string" || isNumber(first) ? String(first) : "";
  return shape === "number" ? (readAmount(text) ?? text) : text;
}
