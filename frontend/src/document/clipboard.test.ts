import { expect, test } from "vitest";
import { LosslessNumber } from "../api/json";
import { clipOf, paste, readClip, writeClip } from "./clipboard";
import { flow, nodes, TYPES } from "./testFlows";

test("copies read each other, and go on reading what was not copied", () => {
  const id = new LosslessNumber("7615917337495251231");
  const document = flow("start > a; a > b if nodes.a.output.ok", {
    b: { name: "Pay 2", config: { id, text: "${nodes.a.output} ${nodes.start.output} nodes.a.output" } },
  });
  const clip = readClip(writeClip(clipOf(document, nodes("start", "a", "b"))))!;
  const pasted = paste(document, clip, undefined, TYPES).document;
  const [a, b, ...more] = pasted.nodes.slice(3);

  expect(more).toEqual([]);
  expect(b).toMatchObject({
    name: "Pay 3",
    config: { id, text: `\${nodes.${a!.id}.output} \${nodes.start.output} nodes.a.output` },
  });
  expect(pasted.edges.slice(2)).toMatchObject([{ from: a!.id, to: b!.id, when: `nodes.${a!.id}.output.ok` }]);
});

const clip = (changes: object) =>
  JSON.stringify({ format: "flowstudio/parts", nodes: [], edges: [], notes: [], ...changes });

test.each([
  "",
  "some words",
  "null",
  clip({ format: 1 }),
  clip({ nodes: [null] }),
  clip({ nodes: [{ id: "a", type: "set", name: 5 }] }),
  clip({ nodes: [{ id: "a", type: "set", position: { x: "far" } }] }),
  clip({ edges: [{ id: "e", from: "a" }] }),
])("%j is no clip", (text) => {
  expect(readClip(text)).toBeUndefined();
});
