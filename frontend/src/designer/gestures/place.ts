import type { NodeType } from "../../api/flow";
import { sizeOf } from "../../canvas/scene/boxes";
import { centre, type Point } from "../../canvas/scene/geometry";
import type { Part } from "../../document/structure";
import { add } from "../actions";
import { snap } from "../alignment";
import type { Editor } from "../editor";
import { slotAfter, suits, type Slot } from "../placement";
import { edgeAt, loopAt } from "./aim";
import { drag, isOverCanvas } from "./drag";
import { pointerOf } from "./wire";

const SNAP_REACH = 16;

/** Adds a node after the selection, wired; where that cannot be, in the middle of the view. */
export function addNext(editor: Editor, type: NodeType): void {
  const slot = slotAfter(editor.document, editor.selection, editor.types);
  const usable = Object.values(slot).some(Boolean) && suits(type, slot, editor.document);
  add(editor, type, usable ? slot : { at: centre(editor.viewport.visible) });
}

/** Drags a new node from the palette: onto an edge, into a loop, or anywhere. */
export function dragFromPalette(editor: Editor, type: NodeType, press: PointerEvent, onClick: () => void): void {
  const { scene, document } = editor;
  const boxes = [...scene.nodes.values()].map((node) => node.box);
  const offset = { x: sizeOf(type).width / 2, y: sizeOf(undefined).height / 2 };

  function aim(point: Point): { slot: Slot; target?: Part } {
    const [edge, loop] = [edgeAt(scene, point), loopAt(scene, point)];
    if (edge && suits(type, { edge: edge.id }, document)) return { slot: { edge: edge.id }, target: edge };
    const corner = snap({ ...sizeOf(type), x: point.x - offset.x, y: point.y - offset.y }, boxes, SNAP_REACH).at;
    const at = { x: corner.x + offset.x, y: corner.y + offset.y };
    return loop && suits(type, { loop: loop.id }, document)
      ? { slot: { loop: loop.id, at }, target: loop }
      : { slot: { at } };
  }

  drag(editor, press, {
    onClick,
    sketch: (point, event) => ({
      ghost: { type, at: pointerOf(event) },
      target: isOverCanvas(editor, event) ? aim(point).target : undefined,
    }),
    onDrop: (point, event) => isOverCanvas(editor, event) && add(editor, type, aim(point).slot),
  });
}
