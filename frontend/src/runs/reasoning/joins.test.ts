import fc from "fast-check";
import { expect, test } from "vitest";
import type { Names } from "../names";
import type { Film } from "../playback/film";
import { pictureAt } from "../playback/picture";
import { filmOf, flowOf, ran, step, took } from "../playback/testing";
import { alwaysPassed, leadingTo } from "./graph";
import { awaitedBy, waitingJoins } from "./joins";

const waits = (film: Film, frame: number, names: Names) =>
  waitingJoins(film, frame, pictureAt(film, frame).shown, names).map((join) => [join.node, ...awaitedBy(join)]);

test("a join waits for the place where the other branch stands, until that has arrived", () => {
  const names = flowOf("start-meet start-slow slow-last last-meet");
  const film = filmOf(
    ran(1, "start", [], ["meet", "slow"]),
    step(2, "waiting", { node: "slow", via: ["start-slow"] }),
    step(2, "succeeded", { edges: took("slow-last") }),
    ran(3, "last", ["slow"], ["meet"]),
  );
  expect([2, 3, 4].map((frame) => waits(film, frame, names))).toEqual([[["meet", "slow"]], [["meet", "last"]], []]);
});

test("a join does not wait for a branch that could come only by passing the fork again", () => {
  const names = flowOf("start-fork fork-meet fork-other other-meet fork-again again-fork");
  const film = filmOf(
    ran(1, "start", [], ["fork"]),
    ran(2, "fork", ["start"], ["meet", "again"]),
    step(3, "waiting", { node: "again", via: ["fork-again"] }),
  );
  expect(waits(film, 3, names)).toEqual([]);
});

test("the nodes always passed are those without which there is no way", () => {
  const name = (number: number) => (number ? `n${number}` : "start");
  const links = fc.array(fc.tuple(fc.nat(7), fc.integer({ min: 1, max: 7 })), { minLength: 1, maxLength: 16 });
  fc.assert(
    fc.property(links, (pairs) => {
      const { document } = flowOf(pairs.map(([from, to]) => `${name(from)}-${name(to)}`).join(" "));
      const ids = document.nodes.map(({ id }) => id);
      const isReached = (id: string, ...without: string[]) => leadingTo(document, id, new Set(without)).has("start");
      for (const id of ids.filter((each) => isReached(each)))
        expect(alwaysPassed(document, id)).toEqual(new Set(ids.filter((other) => !isReached(id, other))));
    }),
    { seed: 2027, numRuns: 500 },
  );
});
