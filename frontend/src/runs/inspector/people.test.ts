import { expect, test } from "vitest";
import { filmOf, flowOf, ran } from "../playback/testing";
import { gotBy } from "./got";
import { deedsOf } from "./people";

test("a retry still says who approved, and only what they saw", () => {
  const names = flowOf("start-a", { a: { type: "approval" } });
  const output = { answers: [{ name: "Maya Chen", decision: "approved", comment: "Fine" }] };
  const [step] = filmOf(ran(1, "a", [], [], { reused: true, input: { title: "Taxi", remind: 86400 }, output })).steps;
  expect(deedsOf(step!, names)).toEqual([{ words: "Maya Chen: approved · “Fine”", settles: true }]);
  expect(gotBy(step!, names)).toEqual({ title: "Taxi" });
});
