import fc from "fast-check";
import { expect, test } from "vitest";
import type { FlowDocument } from "../api/flow";
import { parseJson, stringifyJson } from "../api/json";
import { boxesOf } from "../canvas/scene/boxes";
import { tidy } from "../canvas/scene/layout";
import { clipOf, paste } from "../document/clipboard";
import { addEdge, addNote, changeEdge, changeNode, moveBy, moveEdge, newEdge, remove } from "../document/edits";
import { newId } from "../document/ids";
import { createDraftStore } from "../document/store";
import { findNode, mainOutlet } from "../document/structure";
import { flow, nodes, TYPES } from "../document/testFlows";
import { refusalOf, removeAndHeal, setCompany } from "../document/wiring";
import { align, distribute } from "./alignment";
import { addAt, newNode, rehome, suits, withRoom, type Slot } from "./placement";

const FIRST = tidy(
  flow("start > ask; ask:yes > loop; ask:no > end; loop > end if x; a > b", {
    a: { parent: "loop" },
    b: { parent: "loop" },
  }),
  TYPES,
);

/** Every kind of edit, aimed at whatever the two numbers pick out of the document as it then is. */
function editsOf(document: FlowDocument, one: number, two: number): (() => FlowDocument)[] {
  const pick = <T>(all: readonly T[], number: number) => all[number % all.length];
  const [node, other] = [pick(document.nodes, one), pick(document.nodes, two)];
  const [edge, otherEdge] = [pick(document.edges, one), pick(document.edges, two)];
  const loop = pick(
    document.nodes.filter(({ type }) => type === "loop"),
    two,
  )?.id;
  const type = pick(Object.values(TYPES), two)!;
  const add = (slot: Slot) =>
    suits(type, slot, document) ? addAt(document, newNode(document, type), slot, TYPES) : document;
  const edits = [
    () => add({ at: { x: one, y: two } }),
    () => add({ loop }),
    () => addNote(document, { id: newId("note"), text: "Why", position: { x: one, y: two } }),
    () => tidy(document, TYPES),
  ];
  if (node && other) {
    const [both, outlet] = [nodes(node.id, other.id), mainOutlet(node, TYPES)];
    const joining = outlet && newEdge(outlet, other.id);
    edits.push(
      () => (outlet ? add({ outlet }) : document),
      () => (joining && !refusalOf(document, joining) ? addEdge(document, joining) : document),
      () => changeNode(document, node.id, { name: `Name ${two}`, config: { value: one } }),
      () => moveBy(document, both, { x: one, y: -two }),
      () => remove(document, nodes(node.id)),
      () => removeAndHeal(document, both),
      () => rehome(document, nodes(node.id), loop, TYPES),
      () => rehome(document, nodes(node.id), undefined, TYPES),
      () => paste(document, clipOf(document, both), undefined, TYPES).document,
      () => align(document, both, "centre", TYPES),
      () => distribute(document, nodes(...document.nodes.map(({ id }) => id)), "y", TYPES),
    );
  }
  if (edge && otherEdge)
    edits.push(
      () => add({ edge: edge.id }),
      () => changeEdge(document, edge.id, { when: `x > ${two}` }),
      () => moveEdge(document, edge.id, "before", otherEdge.id),
      () => setCompany(document, edge, "also"),
    );
  return edits;
}

function expectSound(document: FlowDocument) {
  expect(boxesOf(document, TYPES).size).toBe(document.nodes.length);
  for (const { parent, position } of document.nodes) {
    expect(parent && findNode(document, parent)?.type).toBe(parent && "loop");
    expect(position!.x + position!.y).not.toBeNaN();
  }
  for (const { from, to } of document.edges)
    expect(findNode(document, from)!.parent).toBe(findNode(document, to)!.parent);
}

const gestures = fc.array(
  fc.record({
    kind: fc.nat(999),
    one: fc.nat(999),
    two: fc.nat(999),
    then: fc.constantFrom("", "", "type on", "undo", "undo and redo"),
  }),
  { maxLength: 25, size: "max" },
);

/** A merged save hands the store a copy, and undo must then work out its way back part by part. */
test.each([false, true])(
  "any run of edits undoes to where it began (with merged saves: %s)",
  (merges) => {
    fc.assert(
      fc.property(gestures, (run) => {
        const { getState } = createDraftStore(FIRST);
        const { edit, undo, redo, receive } = getState();
        for (const { kind, one, two, then } of run) {
          const apply = (document: FlowDocument) => {
            const edits = editsOf(document, one, two);
            return withRoom(document, edits[kind % edits.length]!(), TYPES);
          };
          edit(apply, { typing: then === "type on" ? "field" : undefined });
          expectSound(getState().document);
          if (merges) receive(parseJson(stringifyJson(getState().document)));
          if (then.startsWith("undo")) undo();
          if (then.endsWith("redo")) redo();
        }

        const { document: last, past } = getState();
        past.forEach(undo);
        expect(getState().document).toEqual(FIRST);
        past.forEach(redo);
        expect(getState().document).toEqual(last);
      }),
      { seed: 4, numRuns: 100 },
    );
  },
  60_000,
);
