import { writePath } from "../formula/path";
import { tokensOf, type Span } from "../formula/tokens";
import type { OfferGroup } from "./offers";

/** The first word of a formula that names a value as its chip does ("Amount"), with what a formula calls it. */
export function misnamed(formula: string, groups: OfferGroup[]): (Span & { typed: string; meant: string }) | undefined {
  const variables = groups.flatMap(({ offers }) => offers).filter(({ path }) => path.length === 1);
  const tokens = [...tokensOf(formula)];
  const isNamedRow = (word: string) =>
    tokens.some(({ source }, at) => source === word && tokens[at + 1]?.source === "=>");
  for (const [at, { kind, source, from, to }] of tokens.entries()) {
    const isValue =
      kind === "word" && tokens[at - 1]?.source !== "." && !["(", ":"].includes(tokens[at + 1]?.source ?? "");
    if (!isValue || isNamedRow(source) || variables.some(({ path }) => path[0] === source)) continue;
    const meant = variables.find(({ path, label }) =>
      [String(path[0]), label].some((name) => name.toLowerCase() === source.toLowerCase()),
    );
    if (meant) return { from, to, typed: source, meant: writePath(meant.path) };
  }
  return undefined;
}
