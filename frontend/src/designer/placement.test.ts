import { expect, test } from "vitest";
import type { FixEdit } from "../api/flow";
import { boxesOf } from "../canvas/scene/boxes";
import { overlaps } from "../canvas/scene/geometry";
import { tidy } from "../canvas/scene/layout";
import { flow, TYPES } from "../document/testFlows";
import { withFix } from "./placement";

test("nodes that two fixes add at one place do not cover each other", () => {
  const position = { x: 800, y: 400 };
  const adding = (id: string): FixEdit[] => [{ op: "add_node", node: { id, type: "end", position } }];
  const first = withFix(tidy(flow("start > ask"), TYPES), adding("one"), TYPES);
  const boxes = boxesOf(withFix(first, adding("two"), TYPES), TYPES);
  expect(boxes.get("one")).toMatchObject(position);
  expect(overlaps(boxes.get("one")!, boxes.get("two")!)).toBe(false);
});
