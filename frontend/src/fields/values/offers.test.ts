import { describe, expect, it } from "vitest";
import { writePath } from "../formula/path";
import { flowOf, NODE_TYPES } from "../testing";
import { misnamed } from "./misnamed";
import { offersAt, type Samples } from "./offers";
import { rowsFor } from "./search";
import type { Place } from "./upstream";

const set = (id: string, parent?: string) => ({ id, type: "set", parent, config: { values: { [`${id}_value`]: 1 } } });
const FLOW = flowOf(
  [
    { id: "look", type: "http", save_as: "reply" },
    { id: "each", type: "for_each", config: { collect: "1" } },
    { id: "inner", type: "for_each", parent: "each" },
    { id: "again", type: "repeat" },
    ...[set("aside"), set("rescue"), set("deep", "inner"), set("pass", "each"), set("tried", "again"), set("last")],
  ],
  ...["start look", "start aside", "look rescue error", "look each", "each again", "again last"],
);
const LOOKED_UP = ["reply", "nodes.look.output.status", "nodes.look.output.body"];

const groupsAt = (place: Place, samples?: Samples) =>
  offersAt(place, { document: FLOW, nodeTypes: NODE_TYPES, samples });

/** Without what is offered everywhere. */
function offered(place: Place): string[] {
  const paths = groupsAt(place).flatMap(({ offers }) => offers.map(({ path }) => writePath(path)));
  return paths.filter((path) => !/^(run\.|input$|amount$)/.test(path));
}

describe("the values offered", () => {
  it("leave out the node itself, later nodes and other branches", () => {
    expect(offered({ node: "look" })).toEqual([]);
    expect(offered({ node: "each" })).toEqual(LOOKED_UP);
  });

  it("on an edge include its own node's", () => {
    expect(offered({ node: "look", after: true })).toEqual(LOOKED_UP);
  });

  it("after a failure are the error, and not the output", () => {
    const error = ["nodes.look.output.error.message", "nodes.look.output.error.code"];
    expect(offered({ node: "rescue" })).toEqual(error);
    expect(offered({ node: "look", after: true, port: "error" })).toEqual(error);
  });

  it("inside loops include each loop's item and what came before them", () => {
    expect(offered({ node: "deep" })).toEqual(["item", "index", "nodes.each.item", "nodes.each.index", ...LOOKED_UP]);
  });

  it("at the end of a pass include its body's", () => {
    expect(offered({ node: "each", perPass: true })).toEqual(["item", "index", "pass_value", ...LOOKED_UP]);
  });

  it("after loops include a repeat's variables, and only what a for-each collected", () => {
    expect(offered({ node: "last" })).toEqual(["nodes.each.output", ...LOOKED_UP, "tried_value"]);
  });
});

describe("a name typed as its chip shows it", () => {
  const groups = groupsAt({ node: "each" });

  it("is noticed", () => {
    expect(misnamed("1 + Amount", groups)).toEqual({ from: 4, to: 10, typed: "Amount", meant: "amount" });
  });

  it.each(["amount", "a.Amount", "{Amount: 1}", "map(a, Reply => Reply.n)", "'Amount'"])(
    "is not seen in %s",
    (formula) => {
      expect(misnamed(formula, groups)).toBeUndefined();
    },
  );
});

describe("a search", () => {
  const found = (typed: string, samples?: Samples) =>
    rowsFor(groupsAt({ node: "each" }, samples), typed).flatMap(({ rows }) =>
      rows.map(({ path, sample }) => [writePath(path), sample]),
    );

  it("finds a field deep in the last run's reply", () => {
    const output = { status: 200, body: { customer: { "post code": "0150" } } };
    const samples = { run: 1, input: {}, variables: { reply: 1 }, nodes: { look: { output } } };
    expect(found("post", samples)[0]).toEqual(['nodes.look.output.body.customer["post code"]', "0150"]);
  });

  it("lets a field be named before any run", () => {
    expect(found("customer.name")).toContainEqual(["nodes.look.output.body.customer.name", undefined]);
  });
});
