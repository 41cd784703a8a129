import fc from "fast-check";
import { expect, test } from "vitest";
import { buildAxis, frameAt } from "./axis";

test("every frame has its own place, and scrubbing there finds it", () => {
  const gaps = fc.array(fc.oneof(fc.constant(0), fc.integer({ min: -5, max: 900 }), fc.nat(2 ** 31 - 1)), {
    minLength: 1,
  });
  fc.assert(
    fc.property(gaps, fc.boolean(), (between, open) => {
      let now = 0;
      const axis = buildAxis(
        between.map((gap) => (now += gap)),
        open,
      );
      expect(axis.places.slice(1).map((place) => frameAt(axis, place))).toEqual(between.map((_, index) => index + 1));
      expect(axis.places.at(-1)).toBeLessThanOrEqual(1);
    }),
    { seed: 2027 },
  );
});

test("a wait of hours is shortened, so that the work round it can be seen", () => {
  const { places, folds } = buildAxis([0, 400, 7_200_400, 7_201_200], false);
  expect(folds.map(({ ms }) => ms)).toEqual([7_200_000]);
  expect(places[2]! - places[1]!).toBeGreaterThan(0.2);
});
