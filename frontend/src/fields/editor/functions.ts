import { useQuery } from "@tanstack/react-query";
import { api } from "../../api/client";
import { tokensOf } from "../formula/tokens";

/** Its `help` and `group` are English: show them through `t`. */
export interface FormulaFunction {
  name: string;
  group: string;
  signature: string;
  help: string;
  example: string;
  result: string;
}

const NONE: FormulaFunction[] = [];

export function useFunctions(): FormulaFunction[] {
  const { data } = useQuery({
    queryKey: ["functions"],
    queryFn: async () => (await api.get<{ results: FormulaFunction[] }>("expressions/functions/")).results,
    staleTime: Infinity,
  });
  return data ?? NONE;
}

/** The calls that are still open at the end of a text, innermost first, each with its first argument. */
export function openCalls(text: string): { name: string; firstArgument?: string }[] {
  const open: { name?: string; from: number; firstArgument?: string }[] = [];
  let word: string | undefined;
  for (const { kind, source, from, to } of tokensOf(text)) {
    const innermost = open.at(-1);
    if (kind === "sign" && "([{".includes(source)) open.push({ name: source === "(" ? word : undefined, from: to });
    else if (kind === "sign" && ")]}".includes(source)) open.pop();
    else if (source === "," && innermost) innermost.firstArgument ??= text.slice(innermost.from, from);
    word = kind === "word" ? source.toLowerCase() : undefined;
  }
  return open.flatMap(({ name, firstArgument }) => (name ? { name, firstArgument } : [])).reverse();
}
