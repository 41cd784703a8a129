import ts from "typescript";
import { expect, test } from "vitest";
import { files, translations } from "./chinese";

const sources = import.meta.glob<string>(["../**/*.{ts,tsx}", "!../**/*.test.*"], {
  eager: true,
  query: "?raw",
  import: "default",
});

/** For each function that translates, the argument that is the key. */
const KEY_ARGUMENT = new Map([
  ["t", 0],
  ["plural", 2],
]);

function literals(node: ts.Node | undefined): string[] {
  if (node && ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse].flatMap(literals);
  return node && ts.isStringLiteralLike(node) ? [node.text] : [];
}

function textsToTranslate(path: string, source: string): string[] {
  const texts: string[] = [];
  const visit = (node: ts.Node): void => {
    if (ts.isCallExpression(node) && ts.isIdentifier(node.expression) && KEY_ARGUMENT.has(node.expression.text)) {
      texts.push(...literals(node.arguments[KEY_ARGUMENT.get(node.expression.text)!]));
    }
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(path, source, ts.ScriptTarget.Latest));
  return texts;
}

const placeholders = (text: string) => [...new Set(text.match(/\{\w+\}/g))].sort().join();

test("every text of the interface has its Chinese", () => {
  const texts = Object.entries(sources).flatMap(([path, source]) =>
    textsToTranslate(path, source).map((text) => ({ path, text })),
  );
  expect(texts).toContainEqual({ path: "../app/UserMenu.tsx", text: "Log out" });
  expect(texts.filter(({ text }) => !translations.get(text)).map(({ path, text }) => `${path}: ${text}`)).toEqual([]);
});

test("a translation has the placeholders of its English", () => {
  expect([...translations].filter(([english, chinese]) => placeholders(english) !== placeholders(chinese))).toEqual([]);
});

test("features agree on a text that they share, since only one translation of it can win", () => {
  const differing = Object.entries(files).flatMap(([path, file]) =>
    Object.keys(file)
      .filter((english) => file[english] !== translations.get(english))
      .map((english) => `${path}: ${english}`),
  );
  expect(differing).toEqual([]);
});
