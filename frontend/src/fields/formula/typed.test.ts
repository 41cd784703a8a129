import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { stringifyJson } from "../../api/json";
import { readPath, writePath } from "./path";
import { beforeSlot, DOLLAR, escapeText, partsOf, slot } from "./template";
import { isVariableName, toVariableName } from "./tokens";
import { numberOrAsTyped, readNumber, readOperand, showOperand } from "./typed";

const SEEDED = { seed: 4, numRuns: 300 };
const PLAIN = { asText: false, asList: false };
const awkwardText = fc.string({ unit: fc.constantFrom(..."a金1 .,$\"'\\{}\n😀", "${") });

describe("what is typed", () => {
  it.each([
    ["5,000", "5000"],
    ["５，０００", "5000"],
    [" -1,234.50 ", "-1234.5"],
    ["-.5", "-0.5"],
    ["12.", "12"],
    ["7615917337495251231", "7615917337495251231"],
  ])("%s is a number", (typed, json) => {
    expect(stringifyJson(readNumber(typed))).toBe(json);
  });

  it.each(["007", "1,23", "5,0000", "1.2.3", "-", "", "1e3", "10²", "①", "1.000,5", "1".repeat(51)])(
    "%s is not a number",
    (typed) => {
      expect(readNumber(typed)).toBeUndefined();
    },
  );

  it.each([
    ["5,000", PLAIN, "5000"],
    ["7615917337495251231", PLAIN, "7615917337495251231"],
    ['say "hi"', PLAIN, '"say \\"hi\\""'],
    ["true", PLAIN, "true"],
    ["5,000", { ...PLAIN, asText: true }, '"5,000"'],
    ["Oslo; 5,000; 007", { ...PLAIN, asList: true }, '["Oslo", 5000, "007"]'],
    ["Oslo, 12", { ...PLAIN, asList: true }, '["Oslo", 12]'],
    ["${limit}", PLAIN, "limit"],
    ["INV-${id}", PLAIN, 'concat("INV-", id)'],
  ])("%s goes into a condition and is shown back", (typed, reading, formula) => {
    expect(readOperand(typed, reading)).toBe(formula);
    expect(showOperand(formula, reading)).toBe(typed);
  });

  it("reads leading zeros as a number where only a number will do", () => {
    expect(["05", "０５", "+5", "-05", "00.5", "0", "0,5"].map(numberOrAsTyped)).toEqual([5, 5, 5, -5, 0.5, 0, "0,5"]);
  });

  it("reads a column pasted from a spreadsheet as a list", () => {
    expect(readOperand("New York\n 5,000 \nOslo", { ...PLAIN, asList: true })).toBe('["New York", 5000, "Oslo"]');
  });

  it("reads codes with bare commas as a list", () => {
    const read = (typed: string) => readOperand(typed, { ...PLAIN, asList: true });
    expect(["401,403,404", "100,000", "1,500"].map(read)).toEqual(["[401, 403, 404]", "[100000]", "[1500]"]);
  });

  it("shows any text in a condition so that it reads back the same", () => {
    const property = fc.property(
      awkwardText,
      fc.record({ asText: fc.boolean(), asList: fc.boolean() }),
      (text, reading) => {
        const formula = JSON.stringify(text);
        expect(readOperand(showOperand(formula, reading), reading)).toBe(formula);
      },
    );
    fc.assert(property, SEEDED);
  });

  it("gives a usable variable name for any label", () => {
    expect(["Order total", "2nd", "item", "金额"].map(toVariableName)).toEqual([
      "Order_total",
      "_2nd",
      "item_",
      "金额",
    ]);
    const property = fc.property(awkwardText, (text) => !text.trim() || isVariableName(toVariableName(text)));
    fc.assert(property, SEEDED);
  });
});

describe("a chip", () => {
  it("keeps any path", () => {
    const property = fc.property(fc.array(fc.oneof(awkwardText, fc.integer({ min: -9, max: 9 }))), (keys) => {
      expect(readPath(writePath(["a", ...keys]))).toEqual(["a", ...keys]);
    });
    fc.assert(property, SEEDED);
  });

  it("stays a chip after any text, which stays that text", () => {
    const property = fc.property(awkwardText, (text) => {
      const parts = partsOf(beforeSlot(escapeText(text)) + slot('{a: "}"}'));
      const written = parts.map((part) =>
        typeof part === "string" ? part : part.formula === DOLLAR ? "$" : `<${part.formula}>`,
      );
      expect(written.join("")).toBe(`${text}<{a: "}"}>`);
    });
    fc.assert(property, SEEDED);
  });
});
