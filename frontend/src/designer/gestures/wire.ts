/** Drawing an edge from a port, and moving either end of one. */
import type { Point } from "../../canvas/scene/geometry";
import { outletPoint } from "../../canvas/scene/scene";
import { newEdge, remove } from "../../document/edits";
import { findEdge, type Outlet } from "../../document/structure";
import { refusalOf } from "../../document/wiring";
import { connect, reconnect } from "../actions";
import type { Editor } from "../editor";
import { nodeAt, outletAt } from "./aim";
import { drag, isOverCanvas } from "./drag";

export const pointerOf = ({ clientX: x, clientY: y }: MouseEvent): Point => ({ x, y });

/** Let go on a node, it connects. Let go on the canvas, or only clicked, it offers a new node. */
export function dragFromPort(editor: Editor, outlet: Outlet, press: PointerEvent): void {
  const { scene } = editor;
  const start = outletPoint(scene.nodes.get(outlet.from)!, outlet.port);
  const offerNode = (event: PointerEvent, at?: Point) =>
    editor.open({ name: "add", slot: { outlet, at }, near: pointerOf(event) });
  drag(editor, press, {
    onClick: offerNode,
    sketch(point) {
      const node = nodeAt(scene, point, outlet.from);
      return {
        wire: [start, point],
        target: node && !refusalOf(editor.document, newEdge(outlet, node.id)) ? node : undefined,
      };
    },
    onDrop(point, event) {
      const node = nodeAt(scene, point, outlet.from);
      if (!isOverCanvas(editor, event) || node?.id === outlet.from) return;
      if (node) connect(editor, outlet, node.id);
      else offerNode(event, point);
    },
  });
}

export function dragEnd(editor: Editor, id: string, end: "source" | "target", press: PointerEvent): void {
  const { scene } = editor;
  const edge = findEdge(editor.document, id)!;
  const { points } = scene.edges.find((shape) => shape.id === id)!;
  const aim = (point: Point) => {
    const node = nodeAt(scene, point, edge.from);
    return { node, ends: node && (end === "target" ? { to: node.id } : outletAt(node, point)) };
  };
  drag(editor, press, {
    onClick: (event) =>
      end === "source" && editor.open({ name: "add", slot: { outlet: edge }, near: pointerOf(event) }),
    sketch(point) {
      const { node, ends } = aim(point);
      return {
        preview: (document) => remove(document, [{ kind: "edge", id }]),
        wire: end === "target" ? [points[0]!, point] : [point, points.at(-1)!],
        target: ends && !refusalOf(editor.document, { ...edge, ...ends }) ? node : undefined,
      };
    },
    onDrop(point) {
      const { ends } = aim(point);
      if (ends) reconnect(editor, id, ends);
    },
  });
}
