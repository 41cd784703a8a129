import fc from "fast-check";
import { expect, test } from "vitest";
import type { FlowDocument, FlowNode } from "../../api/flow";
import { flow, TYPES } from "../../document/testFlows";
import { between, encloses, overlaps, segmentsOf } from "./geometry";
import { tangleOf, tidy } from "./layout";
import { withPositions } from "./positions";
import { sceneOf, type Scene } from "./scene";
import { fitted, wrapped } from "./text";
import { portsOf, wordingOf } from "./wording";

const draw = (document: FlowDocument) => sceneOf(document, TYPES, wordingOf(document, TYPES));

/** As "edge through node". */
const crossings = ({ nodes, edges }: Scene) =>
  edges.flatMap((edge) =>
    [...nodes.values()]
      .filter((node) => node.parent === nodes.get(edge.from)!.parent)
      .filter((node) => segmentsOf(edge.points).some(([a, b]) => overlaps(between(a, b), node.box)))
      .map((node) => `${edge.id} through ${node.id}`),
  );

/** Nested loops, cycles, named ports, error edges and conditions. */
const flows = fc
  .record({
    nodes: fc.array(fc.tuple(fc.constantFrom("set", "set", "ask", "loop"), fc.nat(5)), {
      minLength: 1,
      maxLength: 16,
      size: "max",
    }),
    edges: fc.array(fc.tuple(fc.nat(99), fc.nat(99), fc.nat(2), fc.boolean()), { maxLength: 24, size: "max" }),
  })
  .map((drawn): FlowDocument => {
    const nodes: FlowNode[] = [];
    for (const [type, loop] of drawn.nodes)
      nodes.push({ id: `n${nodes.length}`, type, parent: nodes.filter((node) => node.type === "loop")[loop]?.id });
    const edges = drawn.edges.map(([one, two, port, conditional], at) => {
      const from = nodes[one % nodes.length]!;
      const scope = nodes.filter((node) => node.parent === from.parent);
      const when = conditional ? "amount > 5000" : undefined;
      return {
        id: `e${at}`,
        from: from.id,
        to: scope[two % scope.length]!.id,
        port: portsOf(TYPES[from.type])[port]?.name,
        when,
      };
    });
    return { name: "Random", nodes, edges };
  });

test("after a tidy, no edge runs through a node, no node lies on another, and each is inside its loop", () => {
  fc.assert(
    fc.property(flows, (document) => {
      const scene = draw(tidy(document, TYPES));
      const nodes = [...scene.nodes.values()];
      expect(crossings(scene)).toEqual([]);
      expect(
        nodes.filter((a) => nodes.some((b) => a !== b && a.parent === b.parent && overlaps(a.box, b.box))),
      ).toEqual([]);
      expect(nodes.filter(({ parent, box }) => parent && !encloses(scene.nodes.get(parent)!.box, box))).toEqual([]);
    }),
    { seed: 7, numRuns: 40 },
  );
}, 60_000);

test.each([
  "m:yes > ok; m:yes > f if x > 1000; f:no > no; f:yes > ok; m:no > no",
  "m:yes > f; m:no > late; m:error > fail; f:yes > ok; f:no > late",
  "m:yes > a; m:no > f; f:yes > a; f:no > b; a > end; b > end; m:error > b",
])("after a tidy, edges neither cross nor crowd where they need not: %s", (wires) => {
  expect(tangleOf(draw(tidy(flow(wires, { m: { type: "ask" }, f: { type: "ask" } }), TYPES)))).toBe(0);
});

test("a crossing counts as a tangle", () => {
  const at = (x: number, y: number) => ({ position: { x, y } });
  const crossed = flow("a > d; b > c", { a: at(0, 0), b: at(400, 0), c: at(0, 140), d: at(400, 140) });
  expect(tangleOf(draw(crossed))).toBeGreaterThan(0);
});

test("an edge goes round a node that was put in its way", () => {
  const at = (y: number) => ({ position: { x: 0, y } });
  expect(crossings(draw(flow("a > b; b > a", { a: at(0), obstacle: at(150), b: at(300) })))).toEqual([]);
});

test("conditions are numbered by port, and only a plain edge beside one is an otherwise", () => {
  const { captions } = wordingOf(flow("a > b if x > 1; a:error > c if x > 2; a > d; a > e if x > 3; b > c"), TYPES);
  expect([...captions].map(([id, { order, text }]) => [id, order, text])).toEqual([
    ["a-b", 1, "X is over 1"],
    ["a-c", 1, "X is over 2"],
    ["a-d", undefined, "otherwise"],
    ["a-e", 2, "X is over 3"],
  ]);
});

test.each([tidy, withPositions])("a broken draft is still drawn (%o)", (place) => {
  const broken = flow("a > b; b > c", {
    a: { type: "loop", parent: "b" },
    b: { type: "loop", parent: "a" },
    c: { type: "unheard_of", parent: "nowhere" },
  });
  broken.nodes.push({ id: "c", type: "set" });
  broken.edges.push({ id: "loose", from: "c", to: "nobody" });
  const scene = draw(place(broken, TYPES));
  expect([[...scene.nodes.keys()], scene.edges.map(({ id }) => id)]).toEqual([
    ["a", "b", "c"],
    ["a-b", "b-c"],
  ]);
});

test("text is cut and wrapped by its width, in any script", () => {
  expect(fitted("审批审批审批", 10, 45)).toBe("审批审…");
  expect(wrapped("one two three\n\n审批审批审批", 10, 45, 9)).toEqual(["one two", "three", "", "审批审批", "审批"]);
  expect(wrapped("a\nb\nc", 10, 45, 2)).toEqual(["a", "b…"]);
});
