import { useQuery, useQueryClient } from "@tanstack/react-query";
import { api } from "../../api/client";
import { isNumber, stringifyJson, type Value, type ValueObject } from "../../api/json";
import { t } from "../../i18n";

export const TYPES = {
  text: t("Text"),
  number: t("Number"),
  boolean: t("Yes or no"),
  list: t("List"),
  json: t("JSON"),
};
export type Type = keyof typeof TYPES;

export const linesOf = (typed: string) =>
  typed
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

/** Texts that come back the same when they are typed one to a line. */
const isList = (value: Value): value is string[] =>
  Array.isArray(value) && value.every((item) => typeof item === "string" && linesOf(item)[0] === item);

export function typeOf(value: Value): Type {
  if (typeof value === "string") return "text";
  if (typeof value === "boolean") return "boolean";
  if (isList(value)) return "list";
  return isNumber(value) ? "number" : "json";
}

export function asTyped(value: Value): string {
  if (isList(value)) return value.join("\n");
  return typeof value === "string" ? value : stringifyJson(value);
}

export function useEnv() {
  return useQuery({
    queryKey: ["env", "values"],
    queryFn: async () => (await api.get<{ values: ValueObject }>("env/")).values,
  });
}

/** Null removes a value, and those that are not named stay. */
export function useChangeEnv() {
  const queries = useQueryClient();
  return async (values: ValueObject) => {
    await api.patch("env/", { values });
    await queries.invalidateQueries({ queryKey: ["env"] });
  };
}
