/** What the user can do to the flow, whether by pointer, key or menu. Each is one undo. */
import type { FlowEdge, NodeType, Problem } from "../api/flow";
import { NOTE } from "../canvas/scene/boxes";
import { centre, overlaps } from "../canvas/scene/geometry";
import { tidied, withPositions } from "../canvas/scene/positions";
import { clipOf, paste, readClip, type Clip } from "../document/clipboard";
import { addEdge, addNote, changeEdge, newEdge, remove } from "../document/edits";
import { newId } from "../document/ids";
import { findEdge, idsOf, type Outlet, type Part } from "../document/structure";
import { outermost, refusalOf, removeAndHeal } from "../document/wiring";
import { t } from "../i18n";
import { toast } from "../kit";
import type { Editor } from "./editor";
import { addAt, extentOf, newNode, rehome, setDown, withFix, type Slot } from "./placement";

export function add(editor: Editor, type: NodeType, slot: Slot): void {
  const node = newNode(editor.document, type);
  const part: Part = { kind: "node", id: node.id };
  editor.arrange((document) => addAt(document, node, slot, editor.types), { select: [part] });
  editor.goTo(part);
  editor.focusCanvas();
}

export function addBlankNote(editor: Editor): void {
  const middle = centre(editor.viewport.visible);
  const position = { x: middle.x - NOTE.width / 2, y: middle.y };
  const part: Part = { kind: "note", id: newId("note") };
  editor.edit((document) => setDown(addNote(document, { id: part.id, position }), [part], position, editor.types), {
    select: [part],
  });
  editor.goTo(part);
  editor.focusPanel();
}

/** Says why not, if the flow cannot have the edge. */
function allowed(editor: Editor, edge: FlowEdge): boolean {
  const refusal = refusalOf(editor.document, edge);
  if (refusal) toast(refusal);
  return !refusal;
}

export function connect(editor: Editor, outlet: Outlet, to: string): void {
  const edge = newEdge(outlet, to);
  if (allowed(editor, edge))
    editor.edit((document) => addEdge(document, edge), { select: [{ kind: "edge", id: edge.id }] });
}

export function reconnect(editor: Editor, id: string, ends: Partial<FlowEdge>): void {
  const edge = findEdge(editor.document, id);
  if (edge && allowed(editor, { ...edge, ...ends })) editor.edit((document) => changeEdge(document, id, ends));
}

export function deleteSelection(editor: Editor, { heal } = { heal: true }): void {
  editor.edit((document) => (heal ? removeAndHeal : remove)(document, editor.selection));
  editor.focusCanvas();
}

/** `move` is the drag that took the parts there, if there was one. */
export function moveToScope(
  editor: Editor,
  parts: readonly Part[],
  loop: string | undefined,
  move?: Editor["document"],
): void {
  const before = editor.document;
  editor.arrange((document) => rehome(move ?? document, parts, loop, editor.types, move !== undefined));
  if (editor.document.edges.length < before.edges.length)
    toast(t("Edges cannot cross the border of a loop, so those that would were removed."));
}

function setDownCopy(editor: Editor, clip: Clip, parent: string | undefined): void {
  const { types, viewport } = editor;
  const pasted = paste(editor.document, clip, parent, types);
  if (pasted.parts.length === 0) return toast(t("A flow has only one start."));
  const document = withPositions(pasted.document, types);
  const extent = extentOf(document, pasted.parts, types);
  const middle = centre(viewport.visible);
  const wanted =
    parent || overlaps(extent, viewport.visible)
      ? extent
      : { x: middle.x - extent.width / 2, y: middle.y - extent.height / 2 };
  editor.arrange(() => setDown(document, pasted.parts, wanted, types), { select: pasted.parts });
  viewport.reveal(extentOf(editor.document, pasted.parts, types));
}

export function duplicate(editor: Editor): void {
  const { document, selection } = editor;
  const [scope, ...others] = new Set(outermost(document, idsOf(selection, "node")).map((node) => node.parent));
  setDownCopy(editor, clipOf(document, selection), others.length > 0 ? undefined : scope);
}

export function pasteText(editor: Editor, text: string): void {
  const clip = readClip(text);
  if (clip) setDownCopy(editor, clip, undefined);
  else toast(t("There are no nodes on the clipboard."));
}

export async function tidyUp(editor: Editor): Promise<void> {
  const before = editor.document;
  const after = await tidied(before, editor.types);
  // The layout code may have taken a while to arrive.
  if (editor.document !== before) return tidyUp(editor);
  editor.edit(() => after);
  const everything: Part[] = [
    ...after.nodes.map(({ id }) => ({ kind: "node" as const, id })),
    ...(after.notes ?? []).map(({ id }) => ({ kind: "note" as const, id })),
  ];
  editor.viewport.fit(extentOf(after, everything, editor.types));
}

export function fix(editor: Editor, { edits }: NonNullable<Problem["fix"]>): void {
  editor.arrange((document) => withFix(document, edits, editor.types));
}
