/** Deep equality of JSON-like data. A key that holds `undefined` counts as absent. */
export function equal(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
  if (Array.isArray(a) || Array.isArray(b))
    return Array.isArray(a) && Array.isArray(b) && a.length === b.length && a.every((item, at) => equal(item, b[at]));
  // The order of keys matters: a node's variables are worked out in it.
  const [first, second] = [a, b].map((object) => Object.entries(object).filter(([, value]) => value !== undefined));
  return (
    first!.length === second!.length &&
    first!.every(([key, value], at) => key === second![at]![0] && equal(value, second![at]![1]))
  );
}
