import { expect, test } from "vitest";
import { addEdge, changeNode, moveEdge, remove } from "./edits";
import { createDraftStore } from "./store";
import { findNode } from "./structure";
import { flow, nodes, wiresOf } from "./testFlows";

function open(wires = "start > a; a > b", readOnly = false) {
  const store = createDraftStore(flow(wires), readOnly);
  const rename = (id: string, name: string, typing?: string) =>
    store.getState().edit((document) => changeNode(document, id, { name }), { typing });
  return {
    ...store.getState(),
    now: store.getState,
    rename,
    name: (id: string) => findNode(store.getState().document, id)?.name,
  };
}

test("typing in one field is one undo, until the user does something else", () => {
  const { rename, stopTyping, undo, name } = open();
  for (const text of ["P", "Pa", "Pay"]) rename("a", text, "name");
  stopTyping();
  for (const text of ["Pay ", "Pay out"]) rename("a", text, "name");
  undo();
  expect(name("a")).toBe("Pay");
  undo();
  expect(name("a")).toBeUndefined();
});

test("an edit that changes nothing is no undo, and keeps what can be redone", () => {
  const { rename, undo, edit, now } = open();
  rename("a", "Pay");
  undo();
  edit((document) => remove(document, []));
  expect([now().past.length, now().future.length]).toEqual([0, 1]);
});

test("undoing a deletion selects what comes back", () => {
  const { select, edit, undo, now } = open();
  select(nodes("a"));
  edit((document) => remove(document, nodes("a")));
  expect(now().selection).toEqual([]);
  undo();
  expect(now().selection).toEqual(nodes("a"));
});

test("undo leaves what someone else has changed since, in the same node too", () => {
  const { edit, receive, undo, now } = open();
  edit((document) => changeNode(document, "a", { config: { mine: 1 } }));
  receive(changeNode(now().document, "a", { name: "Theirs", config: { mine: 1, theirs: 2 } }));
  undo();
  expect(findNode(now().document, "a")).toEqual({ id: "a", type: "set", name: "Theirs", config: { theirs: 2 } });
});

test("undo restores the order of conditions round an edge that someone else added", () => {
  const { edit, receive, undo, now } = open("start > a if x; start > b if y");
  edit((document) => moveEdge(document, "start-b", "before", "start-a"));
  receive(addEdge(now().document, { id: "theirs", from: "a", to: "b" }));
  undo();
  expect(wiresOf(now().document)).toBe("start > a if x; start > b if y; a > b");
});

test("undo brings back no edge to a node that someone else deleted", () => {
  const { edit, receive, undo, now } = open();
  edit((document) => remove(document, nodes("a")));
  receive(remove(now().document, nodes("b")));
  undo();
  expect(wiresOf(now().document)).toBe("start > a");
});

test("a reader's edits do nothing", () => {
  const { rename, name } = open("start > a", true);
  rename("a", "Pay");
  expect(name("a")).toBeUndefined();
});
