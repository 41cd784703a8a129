import { expect, test } from "vitest";
import { findEdge, findNode } from "./structure";
import { flow, nodes, wiresOf } from "./testFlows";
import { companyOf, moveInto, removeAndHeal, setCompany } from "./wiring";

test.each([
  ["a line", "start > x; x > end", "start > end"],
  ["a condition keeps its turn", "a > x if p; a > b if q; x > c", "a > c if p; a > b if q"],
  ["a port is kept", "ask:no > x; x > end", "ask:no > end"],
  ["every way in", "a > x; b > x; x > end", "a > end; b > end"],
  ["the fallback is not the way on", "a > x; x:error > b; x > c", "a > c"],
  ["a condition is never skipped", "a > x; x > b if p", ""],
  ["a choice is not guessed", "a > x; x:yes > b; x:no > c", ""],
  ["no second edge beside one that is there", "a > x; a > end; x > end", "a > end"],
  ["no edge to itself", "a > x; x > a", ""],
])("healing after a deletion: %s", (_, before, after) => {
  expect(wiresOf(removeAndHeal(flow(before), nodes("x")))).toBe(after);
});

test("“also” is not offered where it would undo the order at another port", () => {
  const document = flow("ask:yes > a; ask:yes > b if p; ask:no > c if q; ask:no > d if r");
  expect(companyOf(document, findEdge(document, "ask-b")!)).toBeUndefined();
});

test("a stretch of nodes is healed as one, and a cycle among them ends", () => {
  expect(wiresOf(removeAndHeal(flow("a > x; x > y; y > b"), nodes("x", "y")))).toBe("a > b");
  expect(wiresOf(removeAndHeal(flow("a > x; x > y; y > x"), nodes("x", "y")))).toBe("");
});

test("nodes moved into a loop keep the edges among them, and the line that they left is healed", () => {
  const moved = moveInto(flow("loop > a; a > b; b > end"), new Set(["a", "b"]), "loop");
  expect(wiresOf(moved)).toBe("loop > end; a > b");
  expect(moved.nodes.map((node) => node.parent)).toEqual([undefined, "loop", "loop", undefined]);
});

test("a loop does not go into its own body, nor an end into a loop", () => {
  const nested = flow("loop > end", { inner: { type: "loop", parent: "loop" } });
  expect(moveInto(nested, new Set(["loop"]), "inner")).toBe(nested);
  expect(moveInto(nested, new Set(["end"]), "loop")).toBe(nested);
});

test("also, and then instead, is where it began", () => {
  const instead = flow("a > b if p; a > c; a:error > d");
  const edge = findEdge(instead, "a-b")!;
  const also = setCompany(instead, edge, "also");
  expect([wiresOf(also), findNode(also, "a")?.route]).toEqual(["a > b if p; a > c if true; a:error > d", "all"]);
  expect(companyOf(also, edge)?.meaning).toBe("also");
  expect(setCompany(also, edge, "instead")).toEqual(instead);
});
