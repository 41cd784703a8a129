/** Text with `${…}` in it. */
import { tokensOf, type Span } from "./tokens";

/** One `${…}`; the span includes its braces. */
export interface Slot extends Span {
  formula: string;
}

/** A dollar sign straight before a slot would turn it into plain text, so it is written as a slot of its own. */
export const DOLLAR = '"$"';

export const slot = (formula: string) => `\${${formula}}`;

export const escapeText = (text: string) => text.replaceAll("${", () => "$${");

export function slotsOf(template: string): Slot[] {
  const slots: Slot[] = [];
  const opening = /\$?\$\{/g;
  for (let found; (found = opening.exec(template));) {
    if (found[0] === "$${") continue;
    const to = closingBrace(template, opening.lastIndex);
    if (to === undefined) break;
    slots.push({ from: found.index, to, formula: template.slice(opening.lastIndex, to - 1) });
    opening.lastIndex = to;
  }
  return slots;
}

function closingBrace(template: string, start: number): number | undefined {
  let depth = 0;
  for (const { source, to } of tokensOf(template, start)) {
    if (source === "{") depth++;
    if (source === "}" && depth-- === 0) return to;
  }
  return undefined;
}

/** The plain texts, as they will be written, and the slots between them. */
export function partsOf(template: string): (string | Slot)[] {
  const slots = slotsOf(template);
  const plain = (from = 0, to?: number) => template.slice(from, to).replaceAll("$${", () => "${");
  const parts = slots.flatMap((each, at) => [plain(slots[at - 1]?.to, each.from), each]);
  return [...parts, plain(slots.at(-1)?.to)].filter((part) => part !== "");
}

/** The formula of a template that is one slot and nothing else. */
export function soleFormula(template: string): string | undefined {
  const [first, second] = partsOf(template);
  return typeof first === "object" && second === undefined ? first.formula : undefined;
}

/** A bare formula may have been written with `${…}` round it. */
export const bare = (formula: string) => soleFormula(formula.trim()) ?? formula;

/** The text, made safe to stand before a slot. */
export const beforeSlot = (text: string) => text.replace(/(?<!\$)\$+$/, (signs) => slot(DOLLAR).repeat(signs.length));

export function replaceSpans<T extends Span>(text: string, spans: readonly T[], replace: (span: T) => string): string {
  const pieces = spans.map((span, at) => text.slice(spans[at - 1]?.to ?? 0, span.from) + replace(span));
  return pieces.join("") + text.slice(spans.at(-1)?.to ?? 0);
}
