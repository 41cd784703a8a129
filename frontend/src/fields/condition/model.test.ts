import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parse, type Tree } from "../formula/parse";
import { COMPARISON_IDS, COMPARISONS, opposite } from "./comparisons";
import { BLANK, extended, readCondition, without, writeCondition, type Condition, type Rule } from "./model";

const SEEDED = { seed: 4, numRuns: 500 };

const atom = fc.constantFrom(
  "amount",
  "金额",
  'a["b c"][-1]',
  "nodes.x.output.n",
  "5000",
  "-0.5",
  '"a and b"',
  "'it\\'s'",
  "true",
  "null",
);
const { formula } = fc.letrec<{ formula: string }>((tie) => ({
  formula: fc.oneof(
    { maxDepth: 4 },
    atom,
    fc
      .tuple(
        tie("formula"),
        fc.constantFrom("and", "&&", "or", "||", "==", "!=", ">", "<=", "in", "+", "*", "??"),
        tie("formula"),
      )
      .map((parts) => parts.join(" ")),
    fc.tuple(fc.constantFrom("not ", "!", "-", ""), tie("formula")).map(([sign, inner]) => `${sign}(${inner})`),
    fc.tuple(fc.constantFrom("not ", "!"), atom).map((parts) => parts.join("")),
    fc
      .tuple(fc.constantFrom("contains", "is_before", "max"), tie("formula"), tie("formula"))
      .map(([name, a, b]) => `${name}(${a}, ${b})`),
    fc.tuple(tie("formula"), atom, atom).map(([test, a, b]) => `${test} ? ${a} : ${b}`),
    tie("formula").map((inner) => `is_empty([${inner}])`),
  ),
}));

const operand = fc.constantFrom("amount", "a.b[0]", "5000", '"x"', "[1, 2]", "a + 1", "a ?? 0", "len(a)", "a ? 1 : 2");
const rule = fc
  .record({ left: operand, comparison: fc.constantFrom(...COMPARISON_IDS), right: fc.oneof(operand, fc.constant("")) })
  .map((each): Rule => ({ ...each, right: COMPARISONS[each.comparison].unary ? "" : each.right }));
const { condition } = fc.letrec<{ condition: Condition }>((tie) => ({
  condition: fc.oneof(
    { maxDepth: 3 },
    rule,
    fc.record({
      joiner: fc.constantFrom("and", "or"),
      parts: fc.array(tie("condition"), { minLength: 2, maxLength: 3 }),
    }),
  ),
}));

/** What a formula means, apart from its spacing, brackets and spelling of signs. */
function meaning(tree: Tree): unknown {
  if (!("parts" in tree)) return tree.source;
  const name =
    tree.kind === "call" ? tree.name : tree.kind === "operation" ? tree.operator.replace(/^!$/, "not") : tree.kind;
  return [name, ...tree.parts.map(meaning)];
}

describe("a condition", () => {
  it("means the same after going through the builder", () => {
    const property = fc.property(formula, (text) => {
      expect(meaning(parse(writeCondition(readCondition(text)!))!)).toEqual(meaning(parse(text)!));
    });
    fc.assert(property, SEEDED);
  });

  it("comes back from its text as it was built, half-filled rows too", () => {
    const property = fc.property(condition, (built) => {
      expect(readCondition(writeCondition(built))).toEqual(built);
    });
    fc.assert(property, SEEDED);
  });

  it("is never thrown by any text", () => {
    const piece = fc.constantFrom(..."()[]{}.,:?!-\"'\\$ =>a1", "and", "not ", "${");
    const property = fc.property(fc.string({ unit: piece }), (text) => {
      const read = readCondition(text);
      expect(typeof (read ? writeCondition(read) : text)).toBe("string");
    });
    fc.assert(property, SEEDED);
    expect(readCondition("(".repeat(10_000))).toBeUndefined();
  });

  it.each([
    ["${amount > 5000}", { left: "amount", comparison: "over", right: "5000" }],
    ["reply != null", { left: "reply", comparison: "present", right: "" }],
    ["!contains(tags, 'vip')", { left: "tags", comparison: "lacks", right: "'vip'" }],
    ["ok ?? false", { left: "ok ?? false", comparison: "yes", right: "" }],
    ["", BLANK],
  ])("reads %s", (text, expected) => {
    expect(readCondition(text)).toEqual(expected);
  });

  it("writes a half-filled row with a hole, and a blank one not at all", () => {
    const half: Rule = { left: "amount", comparison: "over", right: "" };
    expect(writeCondition({ joiner: "and", parts: [half, BLANK, readCondition("ok")!] })).toBe("amount > and ok");
  });

  it("makes a group when the joiners are mixed, and undoes it when the row is removed", () => {
    const both = readCondition("a and b")!;
    expect(extended(both, "and").parts).toHaveLength(3);
    expect(extended(both, "or").parts).toEqual([both, BLANK]);
    expect(without(extended(both, "or"), 1)).toEqual(both);
  });

  it("has an opposite for every comparison", () => {
    for (const id of COMPARISON_IDS) expect([opposite(id) === id, opposite(opposite(id))]).toEqual([false, id]);
  });
});
