import type { FixEdit, FlowDocument, FlowNode } from "../api/flow";
import type { Value } from "../api/json";
import { t } from "../i18n";
import { addEdge, addNode, changeEdge, changeNode, moveEdge, remove } from "./edits";
import { findEdge, findNode } from "./structure";

/** In a fix, null removes a key. */
const changesOf = (values: Record<string, Value>) =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [key, value ?? undefined]));

/** The server names a new node in English. */
const translated = (node: FlowNode) => (node.name ? { ...node, name: t(node.name) } : node);

function applyOne(document: FlowDocument, edit: FixEdit): FlowDocument {
  switch (edit.op) {
    case "set_node":
      return changeNode(document, edit.id, changesOf(edit.values));
    case "set_edge":
      return changeEdge(document, edit.id, changesOf(edit.values));
    case "remove_node":
      return remove(document, [{ kind: "node", id: edit.id }]);
    case "remove_edge":
      return remove(document, [{ kind: "edge", id: edit.id }]);
    // A problem stays listed until the next save, so its fix can be clicked twice.
    case "add_node":
      return findNode(document, edit.node.id) ? document : addNode(document, translated(edit.node));
    case "add_edge":
      return findEdge(document, edit.edge.id) ? document : addEdge(document, edit.edge);
    case "move_edge":
      return moveEdge(document, edit.id, "before", edit.before);
  }
}

/** Carries out the fix that the server offers with a problem. */
export const applyFix = (document: FlowDocument, edits: readonly FixEdit[]) => edits.reduce(applyOne, document);
