import { expect, test } from "vitest";
import { filmOf, step } from "../playback/testing";
import { stretchesOf } from "./attempts";

const stretches = (...entries: object[]) => {
  const film = filmOf(step(1, "running", { node: "call", attempts: 1 }), ...entries);
  return stretchesOf(film, film.steps[0]!);
};

test("a call that is tried again has a stretch for each attempt and each pause", () => {
  const again = [step(1, "waiting", { error: { code: "timeout" } }), step(1, "running", { attempts: 2, error: null })];
  expect(stretches(...again)).toEqual([
    { kind: "failed", from: 1, to: 2 },
    { kind: "pause", from: 2, to: 3 },
    { kind: "attempt", from: 3 },
  ]);
});

test("a call that is made once is one plain bar", () => {
  expect(stretches(step(1, "failed", { error: { code: "timeout" } }))).toEqual([]);
});
