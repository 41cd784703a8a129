/** Translation. The English text is the key, and `{name}` stands for a value. */

export type Language = "en" | "zh-hans";
type Args = Record<string, string | number>;

export interface Phrase {
  text: string;
  args: Record<string, string | number | Phrase>;
}

/** A sentence from the server: in English, and in parts if it holds values. */
export interface Said {
  message: string;
  phrase?: Phrase;
}

let current: Language = "en";
let translations = new Map<string, string>();

export function language(): Language {
  return current;
}

export async function loadLanguage(wanted: Language): Promise<void> {
  translations = wanted === "en" ? new Map() : (await import("./chinese")).translations;
  current = wanted;
}

/** A plug-in's words. They never replace the product's own. */
export function addChinese(words: Record<string, string>): void {
  if (current !== "zh-hans") return;
  for (const [text, chinese] of Object.entries(words)) {
    if (!translations.has(text)) translations.set(text, chinese);
  }
}

export function t(text: string, args?: Args): string {
  const translated = translations.get(text) ?? text;
  if (!args) return translated;
  return translated.replace(/\{\{|\}\}|\{(\w+)\}/g, (found, name?: string) =>
    name ? String(args[name] ?? found) : found.charAt(0),
  );
}

/** `plural(3, "{count} run", "{count} runs")`. Only the plural needs a translation: Chinese has one form. */
export function plural(count: number, one: string, many: string, args?: Args): string {
  return t(count === 1 && current === "en" ? one : many, { count: count.toLocaleString(current), ...args });
}

export function tPhrase({ message, phrase }: Said): string {
  return phrase ? fill(phrase) : t(message);
}

/** A number with more digits than a float holds is an object too. */
export const isPhrase = (arg: unknown): arg is Phrase => typeof arg === "object" && arg !== null && "text" in arg;

function fill({ text, args }: Phrase): string {
  const filled = Object.entries(args).map(([name, arg]) => [name, isPhrase(arg) ? fill(arg) : arg]);
  return t(text, filled.length ? Object.fromEntries(filled) : undefined);
}
