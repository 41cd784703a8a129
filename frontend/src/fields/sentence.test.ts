import { describe, expect, it } from "vitest";
import type { FlowNode } from "../api/flow";
import { renameNodeReferences } from "./references";
import { checkSentence, conditionSentence, failureSentence, summarise } from "./sentence";
import { flowOf, NODE_TYPES } from "./testing";

const FLOW = flowOf([{ id: "http_1", type: "http", name: "Look up" }]);

describe("words", () => {
  it.each([
    ["amount > 5000", "Refund amount is over 5,000"],
    ["nodes.http_1.output.body.order_total <= amount * 1.2", "Look up › Order total is at most Refund amount * 1.2"],
    [
      "vip and (city in ['Oslo', 'Lima'] || !is_empty(note))",
      "Vip is yes and (City is one of “Oslo”, “Lima” or Note is not empty)",
    ],
    ["item.id == 7615917337495251231", "Item › Id is 7615917337495251231"],
    ["rows.length >", "Rows › How many is over …"],
    ["true", "always"],
    ["amount = ", "amount = "],
  ])("for the condition %s", (text, sentence) => {
    expect(conditionSentence(text, FLOW)).toBe(sentence);
  });

  it("for a check say what was found to be so", () => {
    const check = { left: "amount", left_value: 800, op: ">", right: "5000", right_value: 5000, holds: false };
    expect(checkSentence(check, FLOW)).toBe("Refund amount (800) is at most 5,000");
    expect(checkSentence({ ...check, op: "==", right: "null", right_value: null }, FLOW)).toBe(
      "Refund amount (800) has a value",
    );
    expect(checkSentence({ left: "vip", left_value: false, holds: false }, FLOW)).toBe("Vip is no");
  });

  it("for a failure name the node, not its id", () => {
    const missing = { text: "{formula} is missing.", args: { formula: "nodes.http_1.output.body.total" } };
    const phrase = { text: "Row {number}: {problem}", args: { number: 2, problem: missing } };
    expect(failureSentence({ message: "", phrase }, FLOW)).toBe("Row 2: Look up › Total is missing.");
  });

  it.each<[string, FlowNode["config"], string]>([
    ["http", { url: "https://shop.example/${amount}" }, "GET shop.example/[Refund amount]"],
    ["http", {}, "Not set up yet"],
    ["wait", { seconds: 7200 }, "2 h"],
    ["set", { values: { net_total: 1, tax: 2 } }, "Net total, Tax"],
    ["for_each", { items: "${nodes.http_1.output.body.lines}" }, "Look up › Lines"],
  ])("for the card of %s with %j", (type, config, line) => {
    expect(summarise({ id: "n", type, config }, NODE_TYPES[type]!, FLOW)).toBe(line);
  });
});

describe("a copy", () => {
  const ids = new Map([
    ["a", "b"],
    ["b", "c-1"],
  ]);
  const types = new Map(Object.entries(NODE_TYPES));

  it("reads the other copies, and leaves text and look-alikes alone", () => {
    const body = {
      deep: ["nodes.a ${nodes['a'].output + nodes.b.output + nodes.ab.output + x.nodes.a + 'nodes.a'} $${nodes.a}"],
    };
    expect(renameNodeReferences({ id: "n", type: "http", config: { body } }, ids, types).config.body).toEqual({
      deep: ["nodes.a ${nodes.b.output + nodes[\"c-1\"].output + nodes.ab.output + x.nodes.a + 'nodes.a'} $${nodes.a}"],
    });
  });

  it("follows in bare formulas, even half-written ones", () => {
    expect(renameNodeReferences({ id: "e", from: "a", to: "b", when: "nodes.a.output >" }, ids, types).when).toBe(
      "nodes.b.output >",
    );
    const loop = { id: "n", type: "for_each", config: { items: "nodes.a.output" } };
    expect(renameNodeReferences(loop, ids, types).config.items).toBe("nodes.b.output");
  });
});

it.each(["1+", "a.", "("])("gives back a formula that is too deep to walk: %s…", (link) => {
  const formula = `${link.repeat(4900)}a`;
  expect(conditionSentence(formula, FLOW)).toBe(formula);
});
