/** Keeps a LogicFlow graph showing a scene. Its history, keyboard and text editing are off: the store has ours. */
import LogicFlow, { BaseEdgeModel, BaseNodeModel } from "@logicflow/core";
import { equal } from "../../document/equal";
import { partKey } from "../../document/structure";
import { marker, type Overlay } from "../marks";
import { shapesOf, type Scene } from "../scene/scene";
import { EdgeView } from "./EdgeView";
import { createModel, Look, lookOf, PRESS, updateModel, type Model, type Press } from "./models";
import { NodeView } from "./NodeView";
import { NoteView } from "./NoteView";
import { Sight } from "./Sight";
import { Viewport } from "./Viewport";

export interface Reports {
  onPress: (press: Press) => void;
  /** The empty canvas was pressed; LogicFlow pans if the pointer then moves. */
  onBlankPress: (event: PointerEvent) => void;
}

export class Drawing {
  readonly viewport: Viewport;
  private readonly flow: LogicFlow;
  private shown?: { scene: Scene; overlay: Overlay; sight: Sight };
  private models = new Map<string, Model>();

  constructor(container: HTMLElement, reports: Reports) {
    this.flow = new LogicFlow({
      container,
      isSilentMode: true,
      history: false,
      snapline: false,
      disabledTools: ["text-edit-tool", "multiple-select-tool"],
    });
    this.flow.batchRegister([
      { type: "node", view: NodeView, model: BaseNodeModel },
      { type: "note", view: NoteView, model: BaseNodeModel },
      { type: "edge", view: EdgeView, model: BaseEdgeModel },
    ]);
    this.flow.on(PRESS, (press) => reports.onPress(press as Press));
    this.flow.on("blank:mousedown", ({ e }) => {
      if ((e.target as Element).matches("svg")) reports.onBlankPress(e as PointerEvent);
    });
    this.flow.render({});
    this.viewport = new Viewport(this.flow, container);
    this.viewport.subscribe(() => {
      if (this.shown && !this.shown.sight.serves(this.viewport)) this.show(this.shown.scene, this.shown.overlay);
    });
  }

  /** Touches only the elements that look different now. */
  show(scene: Scene, overlay: Overlay): void {
    const { graphModel } = this.flow;
    const shapes = shapesOf(scene);
    const markOf = marker(shapes, overlay);
    const sight = this.shown?.sight.serves(this.viewport) ? this.shown.sight : new Sight(this.viewport);
    this.shown = { scene, overlay, sight };
    const before = this.models;
    this.models = new Map();
    for (const shape of shapes) {
      const look = new Look(shape, markOf(shape), sight.detailOf(shape, shapes.length));
      const model = before.get(partKey(shape)) ?? createModel(look, graphModel);
      if (!equal(lookOf(model), look)) updateModel(model, look);
      this.models.set(partKey(shape), model);
    }
    if (before.size === this.models.size && [...before.keys()].every((key) => this.models.has(key))) return;
    // In one go: `addNode` and `addEdge` index the whole graph again for each element.
    const models = [...this.models.values()];
    graphModel.nodes = models.filter((model) => model instanceof BaseNodeModel);
    graphModel.edges = models.filter((model) => model instanceof BaseEdgeModel);
  }

  destroy(): void {
    this.flow.destroy();
  }
}
