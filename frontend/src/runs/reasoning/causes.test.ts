import { describe, expect, test } from "vitest";
import type { Names } from "../names";
import type { DropEntry } from "../playback/entries";
import type { Film } from "../playback/film";
import { pictureAt } from "../playback/picture";
import { END, filmOf, flowOf, pass, ran, step } from "../playback/testing";
import { raceLostBy, whatCutOff, whatStopped, whyAbsent } from "./causes";

const error = { code: "failed_by_flow", message: "No.", node: "a" };
const cutOff = (film: Film, node: string, names: Names) => whatCutOff(film, film.frames.length, undefined, node, names);
const absent = (film: Film, node: string, names: Names, frame = film.frames.length) =>
  whyAbsent(film, frame, pictureAt(film, frame).shown, node, names);

describe("a node that did not run", () => {
  test("names each decision that turned away from it, however far back", () => {
    const names = flowOf("start-a start-b a-c c-a c-far b-far");
    const film = filmOf(
      ran(1, "start", [], [], {
        edges: [
          { id: "start-a", taken: false },
          { id: "start-b", taken: true },
        ],
      }),
      step(2, "skipped", { node: "a" }),
      ran(3, "b", ["start"], [], { edges: [{ id: "b-far", taken: false }] }),
    );
    expect(cutOff(film, "far", names)).toMatchObject([{ edge: { id: "b-far" } }, { edge: { id: "start-a" } }]);
  });

  test("says so if nothing is wired to it", () => {
    const film = filmOf(ran(1, "start", [], ["a"]));
    expect(cutOff(film, "c", flowOf("start-a b-c"))).toEqual([{ kind: "unwired" }]);
  });

  test("names the race that its branch lost", () => {
    const names = flowOf("start-race start-a a-b b-race", { race: { join: "first" } });
    const film = filmOf(
      ran(1, "start", [], ["race", "a"]),
      { kind: "drop", node: "a", edges: ["start-a"], reason: "lost_race" },
      ran(2, "race", ["start"], []),
    );
    expect(cutOff(film, "b", names)).toMatchObject([{ kind: "drop", drop: { node: "a" } }]);
    expect(raceLostBy(film, film.notes[0] as DropEntry, names)).toBe("race");
  });

  test("names the failure that ended the run, but not before it happened", () => {
    const names = flowOf("start-a a-b");
    const film = filmOf(ran(1, "start", [], ["a"]), step(2, "failed", { node: "a", error }), { ...END, error });
    expect(absent(film, "b", names)).toMatchObject([{ kind: "failure", step: { seq: 2 } }]);
    expect(absent(film, "b", names, 1)).toEqual([]);
  });

  test("inside a loop names what befell the loop", () => {
    const names = flowOf("start-loop", { body: { parent: "loop" } });
    const empty = filmOf(ran(1, "start", [], ["loop"]), ran(2, "loop", ["start"], [], { loop: {}, passes: 0 }));
    const passedOver = filmOf(
      ran(1, "start", [], [], { edges: [{ id: "start-loop", taken: false }] }),
      step(2, "skipped", { node: "loop" }),
    );
    expect([empty, passedOver].map((film) => absent(film, "body", names)[0]?.kind)).toEqual(["no_passes", "decision"]);
  });
});

test.each([
  [ran(3, "race", [], [], { cancels: [1] }), { kind: "race", winner: { node: "race" } }],
  [{ kind: "signal", signal: "timeout", seq: 1 }, { signal: { signal: "timeout" } }],
  [{ kind: "signal", signal: "cancel", gently: true }, { signal: { gently: true } }],
  [step(3, "failed", { node: "a", error }), { kind: "failure", step: { node: "a" } }],
])("a step in a loop is stopped by what stops the loop or the run: %j", (blow, expected) => {
  const film = filmOf(
    step(1, "running", { node: "loop", loop: {} }),
    pass(1, "running", { loop: 1, index: 0 }),
    step(2, "waiting", { node: "nap", scope: 1 }),
    blow,
    step(2, "cancelled"),
    { ...END, error },
  );
  expect(whatStopped(film, film.steps[1]!)).toMatchObject(expected);
});
