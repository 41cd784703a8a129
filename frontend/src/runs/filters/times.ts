/** The midnight with which the last `days` days began, today included. */
export function daysBack(days: number): string {
  const start = new Date();
  start.setHours(0, 0, 0, 0);
  start.setDate(start.getDate() - days + 1);
  return start.toISOString();
}

/** An ISO 8601 time as a `datetime-local` box holds it. */
export function toLocal(time: string): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toJSON()?.slice(0, 16) ?? "";
}

export function fromLocal(local: string): string {
  return new Date(local).toJSON() ?? "";
}
