/** A path such as `nodes.lookup.output.body["ship to"]`, as its list of keys. */
import { parse, type Key } from "./parse";
import { isWord, quote, tokensOf, unquote, type Span } from "./tokens";

export type Path = readonly Key[];

export function writePath([name, ...keys]: Path): string {
  const written = keys.map((key) =>
    typeof key === "number" ? `[${key}]` : isWord(key) ? `.${key}` : `[${quote(key)}]`,
  );
  return name + written.join("");
}

/** Undefined if the formula is more than a path. */
export function readPath(formula: string): Path | undefined {
  const tree = parse(formula);
  return tree?.kind === "path" ? tree.keys : undefined;
}

/** Each `nodes.ID` in a formula, even one that is half written. */
export function nodesNamed(formula: string): (Span & { id: string })[] {
  const tokens = [...tokensOf(formula)];
  return tokens.flatMap(({ source, from }, at) => {
    if (source !== "nodes" || tokens[at - 1]?.source === ".") return [];
    const [opening, key, closing] = tokens.slice(at + 1, at + 4);
    if (opening?.source === "." && key?.kind === "word") return { id: key.source, from, to: key.to };
    if (opening?.source !== "[" || key?.kind !== "text" || closing?.source !== "]") return [];
    return { id: unquote(key.source), from, to: closing.to };
  });
}
