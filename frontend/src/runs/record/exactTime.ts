import { language } from "../../i18n";

/** With its date and zone: a record is read on another day, in another place. */
export function exactTime(time: string | number): string {
  return new Date(time).toLocaleString(language(), { dateStyle: "medium", timeStyle: "long", hourCycle: "h23" });
}
