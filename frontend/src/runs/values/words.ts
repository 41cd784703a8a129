import { isNumber } from "../../api/json";
import { isFile } from "../../files/file";
import { plural, t } from "../../i18n";
import { formatNumber } from "../../i18n/format";
import { Aside, isFields, type Logged } from "../playback/entries";

/** A field by its name, or an item by its index. */
export type Row = [key: string | number, value: Logged];

export function rowsOf(value: Logged | undefined, offset = 0): Row[] {
  if (Array.isArray(value)) return value.map((item, index) => [offset + index, item]);
  return isFields(value) && !isFile(value) ? Object.entries(value) : [];
}

/** A value in a few words; a list or a record is only counted. */
export function inWords(value: Logged | undefined): string {
  if (value === null || value === undefined) return t("nothing");
  if (value instanceof Aside) return t("Large value, {size} kB", { size: formatNumber(Math.ceil(value.size / 1000)) });
  if (typeof value === "boolean") return value ? t("yes") : t("no");
  if (typeof value === "string") return value || t("empty text");
  if (isNumber(value)) return formatNumber(value);
  if (isFile(value)) return value.name;
  if (rowsOf(value).length === 0) return t("none");
  if (Array.isArray(value)) return plural(value.length, "{count} item", "{count} items");
  return plural(Object.keys(value).length, "{count} field", "{count} fields");
}
