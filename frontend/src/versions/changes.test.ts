import { expect, test } from "vitest";
import type { Field, FlowDocument, FlowNode, NodeType } from "../api/flow";
import { LosslessNumber } from "../api/json";
import { changesOf } from "./changes";
import { diff } from "./diff";

const field = (name: string, kind: Field["kind"], label: string) => ({ name, kind, label, choices: {} }) as Field;
const types = {
  start: { title: "Start", fields: [field("inputs", "inputs", "Inputs")] } as NodeType,
  set: { title: "Set values", fields: [field("values", "variables", "Values")] } as NodeType,
  http: { title: "Web request", fields: [field("url", "url", "Address")] } as NodeType,
};

const flow = (...nodes: Partial<FlowNode>[]): FlowDocument => ({
  name: "Refunds",
  nodes: nodes.map((node) => ({ id: "a", type: "set", ...node })),
  edges: [],
});

function inWords(older: FlowDocument, newer: FlowDocument): string[] {
  return changesOf(diff(older, newer), older, newer, types).flatMap(({ state, title, details }) => [
    `${state} ${title}`,
    ...details.map(({ label, before, after }) => `${label}: ${before} => ${after}`),
  ]);
}

test("spelling out a default, or moving a node, changes nothing", () => {
  const spelt = { name: "", route: "first", disabled: false, config: {}, retry: { wait: 1, attempts: 2 } } as const;
  const older = flow({ retry: { attempts: 2 }, position: { x: 0, y: 0 } });
  const newer = { ...flow({ ...spelt, position: { x: 4, y: 0 } }), key: "refunds", settings: { max_visits: 100 } };
  expect(inWords(older, newer)).toEqual([]);
  expect(diff(older, newer).moved).toBe(1);
});

test("a changed value is told by its name, with every digit", () => {
  const withId = (digits: string) => flow({ config: { values: { same: 1, order_id: new LosslessNumber(digits) } } });
  expect(inWords(withId("7615917337495251231"), withId("7615917337495251232"))).toEqual([
    "changed Set values",
    "Values › Order id: 7615917337495251231 => 7615917337495251232",
  ]);
});

test("the order of values counts", () => {
  expect(inWords(flow({ config: { values: { a: 1, b: 2 } } }), flow({ config: { values: { b: 2, a: 1 } } }))).toEqual([
    "changed Set values",
    "Values: A, B => B, A",
  ]);
});

test("two values that read alike are shown as they are written", () => {
  const calling = (url: string) => flow({ type: "http", config: { url } });
  expect(inWords(calling("https://shop.example"), calling("http://shop.example"))).toContain(
    "Address: https://shop.example => http://shop.example",
  );
});

test("an input is described without its keys", () => {
  const inputs = [{ name: "due", label: "Due on", type: "date", required: true }];
  expect(inWords(flow({ type: "start" }), flow({ type: "start", config: { inputs } }))).toContain(
    "Inputs › Due:  => “Due on”, Date, required",
  );
});

test("conditions that swap places have changed, but not one that is only pushed down", () => {
  const trying = (...ids: string[]) => ({
    ...flow({ name: "Check" }),
    edges: ids.map((id) => ({ id, from: "a", to: id, when: `${id} > 5000` })),
  });
  expect(inWords(trying("x", "y"), trying("z", "x", "y"))).toEqual([
    "added Check → z",
    "Condition:  => Z is over 5,000",
  ]);
  expect(inWords(trying("x", "y"), trying("y", "x"))).toEqual([
    "changed Check → y",
    "Place in the order: 2 => 1",
    "changed Check → x",
    "Place in the order: 1 => 2",
  ]);
});
