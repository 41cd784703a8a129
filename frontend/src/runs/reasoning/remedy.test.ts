import { expect, test } from "vitest";
import { readSpot, spotLink } from "../../designer/spot";
import type { Failure } from "../api";
import { filmOf, flowOf, ran } from "../playback/testing";
import { remedyOf } from "./remedy";

const names = flowOf("start-a a-b", { a: { type: "http" } });
const film = filmOf(ran(1, "start", [], ["a"], { output: { amount: 42, tip: null } }));
const remedy = (details: Partial<Failure>) =>
  remedyOf({ code: "odd", message: "", node: "a", ...details }, film, names);
const empty = (formula: string) => ({
  field: "url",
  phrase: { text: "", args: { cause: { text: "", args: { formula } } } },
});

test.each([
  [{ field: "url" }, { kind: "node", id: "a", field: "url" }],
  [{ code: "network_error" }, { kind: "node", id: "a", field: "url" }],
  [
    { code: "http_error", status: 404 },
    { kind: "node", id: "a", field: "url" },
  ],
  [{ edge: "a-b" }, { kind: "edge", id: "a-b" }],
  [
    { edge: "start-a", field: "a child's" },
    { kind: "node", id: "a" },
  ],
  [empty("input.tip"), { kind: "node", id: "start" }],
  [empty("total"), { kind: "node", id: "a", field: "url" }],
])("a failure with %j links to %j", (details, spot) => {
  const link = spotLink(7, remedy(details).spot!);
  expect(readSpot(link.replace("/flows/7", ""))).toEqual(spot);
});

test.each([429, 500])("after a service's %i there is nothing to edit", (status) => {
  expect(remedy({ code: "http_error", status })).toEqual({ advice: expect.stringContaining("once it works again") });
});
