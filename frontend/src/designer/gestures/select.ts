import { between, encloses, overlaps, type Point } from "../../canvas/scene/geometry";
import { partKey, type Part } from "../../document/structure";
import type { Editor } from "../editor";
import { drag } from "./drag";

const extendsSelection = (event: MouseEvent) => event.shiftKey || event.ctrlKey || event.metaKey;

const without = (parts: readonly Part[], part: Part) => parts.filter((other) => partKey(other) !== partKey(part));

export const isSelected = ({ selection }: Editor, part: Part) => without(selection, part).length < selection.length;

export function click(editor: Editor, part: Part, event: MouseEvent): void {
  if (!extendsSelection(event)) editor.select([part]);
  else editor.select(isSelected(editor, part) ? without(editor.selection, part) : [...editor.selection, part]);
}

/** Selects what a dragged rectangle touches. A loop must be wholly inside it, or nothing in a loop could be chosen. */
export function dragMarquee(editor: Editor, press: PointerEvent): void {
  const corner = editor.viewport.toCanvas(press);
  const caught = (point: Point) => {
    const area = between(corner, point);
    const { nodes, notes } = editor.scene;
    return [...nodes.values(), ...notes].filter((shape) =>
      shape.kind === "node" && shape.form === "loop" ? encloses(area, shape.box) : overlaps(area, shape.box),
    );
  };
  drag(editor, press, {
    sketch: (point) => ({ marquee: between(corner, point) }),
    onDrop: (point) => editor.select(caught(point)),
  });
}
