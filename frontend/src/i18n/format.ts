/** Numbers, lists, times and lengths of time as people read them. */
import type { LosslessNumber } from "../api/json";
import { language, t } from ".";

/** An ISO 8601 time, or milliseconds since 1970. */
type Time = string | number;

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** Groups thousands and never rounds. Past 12 digits a whole number is more likely an id, and stays as it is. */
export function formatNumber(value: number | LosslessNumber): string {
  return String(value).replace(/^-?\d{4,12}(?=\.\d+$|$)/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}

export const formatList = (names: Iterable<string>) => new Intl.ListFormat(language()).format(names);

/** With no "and" before the last. */
export const formatSeries = (names: string[]) => new Intl.ListFormat(language(), { style: "narrow" }).format(names);

const MOST_NAMED = 5;

/** The first few, and a count of the rest. */
export function formatFew(names: string[]): string {
  const rest = names.length - MOST_NAMED;
  return formatList(rest > 1 ? [...names.slice(0, MOST_NAMED), t("{count} others", { count: rest })] : names);
}

export function formatDuration(ms: number): string {
  if (ms < SECOND) return t("{n} ms", { n: Math.round(ms) || "<1" });
  if (ms < MINUTE) return t("{n} s", { n: Math.floor(ms / 100) / 10 });
  const seconds = (n: number) => t("{n} s", { n });
  const minutes = (n: number) => t("{n} min", { n });
  const hours = (n: number) => t("{n} h", { n });
  const days = (n: number) => t("{n} d", { n });
  const [large, small, writeLarge, writeSmall] =
    ms < HOUR
      ? [MINUTE, SECOND, minutes, seconds]
      : ms < DAY
        ? [HOUR, MINUTE, hours, minutes]
        : [DAY, HOUR, days, hours];
  const rest = Math.floor((ms % large) / small);
  return writeLarge(Math.floor(ms / large)) + (rest ? ` ${writeSmall(rest)}` : "");
}

/** Making a format costs far more than using it, and a replay writes times on every frame. */
const dateFormats = new Map<string, Intl.DateTimeFormat>();

function formatDate(time: string | number, options: Intl.DateTimeFormatOptions): string {
  const key = JSON.stringify([language(), options]);
  if (!dateFormats.has(key)) dateFormats.set(key, new Intl.DateTimeFormat(language(), options));
  const date = new Date(time);
  // A format throws for a date that is out of range.
  return Number.isNaN(date.getTime()) ? String(date) : dateFormats.get(key)!.format(date);
}

/** Sunday is 0, and 7. */
export function weekdayName(day: number, weekday: "long" | "short" = "long"): string {
  const aSunday = 4;
  return formatDate(new Date(2026, 0, aSunday + day).getTime(), { weekday });
}

export const ownZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** Every time zone, with the likeliest first. */
export const zonesToOffer = (chosen = "UTC") => [
  ...new Set([ownZone(), chosen, "UTC", ...Intl.supportedValuesOf("timeZone")]),
];

/** "09:14", or "09:14:02". */
export function formatClock(time: Time, precision: "short" | "medium" = "short"): string {
  return formatDate(time, { timeStyle: precision, hourCycle: "h23" });
}

/** "Today", "Yesterday", "Tomorrow" or the date. */
export function formatDay(time: Time, now = Date.now()): string {
  const midnight = (of: Time) => new Date(of).setHours(0, 0, 0, 0);
  const days = Math.round((midnight(time) - midnight(now)) / DAY);
  if (days === 0) return t("Today");
  if (days === -1) return t("Yesterday");
  if (days === 1) return t("Tomorrow");
  return formatDate(time, { dateStyle: "medium" });
}

export function formatDateTime(time: Time, precision: "short" | "medium" = "short"): string {
  return `${formatDay(time)} ${formatClock(time, precision)}`;
}

/** "5 minutes ago" within a day, and the date and time after that. */
export function formatAgo(time: Time, now = Date.now()): string {
  const past = now - new Date(time).getTime();
  if (past < MINUTE) return t("just now");
  if (past >= DAY) return formatDateTime(time);
  const relative = new Intl.RelativeTimeFormat(language());
  return past < HOUR
    ? relative.format(-Math.floor(past / MINUTE), "minute")
    : relative.format(-Math.floor(past / HOUR), "hour");
}
