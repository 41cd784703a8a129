import { useSearchParams } from "wouter";

/** Before an input field's name, it makes a filter's name. */
export const INPUT = "input.";
export const LONGEST_TERM = 100;

const NAMES = new Set(
  "flow search status outcome test since until trigger requester version failed_node edge parent".split(" "),
);

export interface Filters {
  /** The filters in force, as the API takes them. */
  query: URLSearchParams;
  /** An empty value takes a filter away. */
  change: (changes: Record<string, string>) => void;
  /** The props that make a control stand for one filter. */
  bind: (name: string) => { value: string; onChange: (value: string) => void };
}

/** The filters of the list of runs. They live in the address, under the API's own names. */
export function useFilters(): Filters {
  const [params, setParams] = useSearchParams();
  const query = inForce([...params]);
  const change: Filters["change"] = (changes) =>
    setParams((now) => inForce(Object.entries({ ...Object.fromEntries(now), ...changes })), { replace: true });
  return {
    query,
    change,
    bind: (name) => ({ value: query.get(name) ?? "", onChange: (value) => change({ [name]: value }) }),
  };
}

function inForce(pairs: [string, string][]): URLSearchParams {
  return new URLSearchParams(pairs.filter(([name, value]) => value && (NAMES.has(name) || name.startsWith(INPUT))));
}
