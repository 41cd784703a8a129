import { around, overlaps, type Point } from "../../canvas/scene/geometry";
import { findShape } from "../../canvas/scene/scene";
import { moveBy } from "../../document/edits";
import { idsOf, withContents, type Part } from "../../document/structure";
import { mayBeInLoop, outermost } from "../../document/wiring";
import { moveToScope } from "../actions";
import { snap } from "../alignment";
import type { Editor } from "../editor";
import { loopAt } from "./aim";
import { drag } from "./drag";
import { click, isSelected } from "./select";

/** In pixels of the screen. */
const SNAP_REACH = 6;

/** Drags a node or note, with the rest of the selection if it is part of it. */
export function dragParts(editor: Editor, pressed: Part, press: PointerEvent): void {
  const { scene, document, viewport } = editor;
  const parts = isSelected(editor, pressed) ? editor.selection.filter((part) => part.kind !== "edge") : [pressed];
  const moving = withContents(document, idsOf(parts, "node"));
  const roots = outermost(document, moving);
  const still = [...scene.nodes.values()].filter((node) => !moving.has(node.id));
  const held = new Map(still.filter((node) => node.form === "loop").map(({ id, box }) => [id, box]));
  const [origin, box] = [viewport.toCanvas(press), findShape(scene, pressed)!.box];
  const extent = around(parts.flatMap((part) => findShape(scene, part)?.box ?? []));
  const [home, ...otherHomes] = new Set(roots.map((node) => node.parent));
  const staysInScope = roots.length === 0 || otherHomes.length > 0 || !roots.every(mayBeInLoop);

  /** Nodes enter the loop under the pointer, and leave their own only when quite clear of it: so a loop can be widened. */
  function scopeAt(point: Point, by: Point): string | undefined {
    if (staysInScope) return home;
    const under = loopAt(scene, point, moving);
    const own = scene.nodes.get(home ?? "");
    const touchesOwn = own && overlaps(own.box, { ...extent, x: extent.x + by.x, y: extent.y + by.y });
    return touchesOwn && (!under || under.depth < own.depth) ? home : under?.id;
  }

  function aim(point: Point, event: PointerEvent) {
    const free = { ...box, x: box.x + point.x - origin.x, y: box.y + point.y - origin.y };
    const { at, guides } = snap(
      free,
      event.altKey ? [] : still.map((node) => node.box),
      SNAP_REACH / viewport.view().scale,
    );
    const by = { x: at.x - box.x, y: at.y - box.y };
    return { by, guides, scope: scopeAt(point, by) };
  }

  drag(editor, press, {
    onClick: (event) => click(editor, pressed, event),
    sketch(point, event) {
      const { by, guides, scope } = aim(point, event);
      const target = scope === undefined ? undefined : ({ kind: "node", id: scope } as const);
      return { preview: (draft) => moveBy(draft, parts, by), held, guides, target };
    },
    onDrop(point, event) {
      const { by, scope } = aim(point, event);
      editor.select(parts);
      if (scope === home) editor.arrange((draft) => moveBy(draft, parts, by));
      else moveToScope(editor, parts, scope, moveBy(editor.document, parts, by));
    },
  });
}
