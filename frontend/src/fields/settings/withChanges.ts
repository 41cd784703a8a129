/** A copy with some keys changed. Undefined removes a key. */
export function withChanges<Whole extends object>(whole: Whole, changes: Partial<Whole>): Whole {
  return Object.fromEntries(
    Object.entries({ ...whole, ...changes }).filter(([, value]) => value !== undefined),
  ) as Whole;
}
