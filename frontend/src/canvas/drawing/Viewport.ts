import type LogicFlow from "@logicflow/core";
import { bottom, centre, grown, overlaps, right, type Box, type Point } from "../scene/geometry";

/** A canvas point `p` is drawn at `p * scale + (x, y)`. */
export interface View extends Point {
  scale: number;
}

const ZOOM = { least: 0.05, most: 2, step: 1.25 };
/** Below this, the text on a card cannot be read. */
const READABLE = 0.65;
/** A flow too large to be read as a whole opens at this. */
const COMFORTABLE = 0.8;
/** Leaves room for the buttons that float over the canvas. */
const MARGIN = { x: 72, y: 76 };

const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

/** The part of the canvas that is in sight. LogicFlow moves it by dragging, the wheel and pinching. */
export class Viewport {
  private current: View = { x: 0, y: 0, scale: 1 };
  private readonly listeners = new Set<() => void>();

  constructor(
    private readonly flow: LogicFlow,
    readonly element: HTMLElement,
  ) {
    flow.setZoomMiniSize(ZOOM.least);
    flow.setZoomMaxSize(ZOOM.most);
    flow.on("graph:transform,graph:resize", () => {
      const { TRANSLATE_X: x, TRANSLATE_Y: y, SCALE_X: scale } = flow.getTransform();
      this.current = { x, y, scale };
      for (const listener of this.listeners) listener();
    });
  }

  readonly view = () => this.current;

  readonly subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  get visible(): Box {
    const { x, y, scale } = this.current;
    const { width, height } = this.flow.graphModel;
    return { x: -x / scale, y: -y / scale, width: width / scale, height: height / scale };
  }

  toCanvas({ clientX: x, clientY: y }: { clientX: number; clientY: number }): Point {
    return this.flow.getPointByClient(x, y).canvasOverlayPosition;
  }

  toClient(point: Point): Point {
    const { left, top } = this.element.getBoundingClientRect();
    const { x, y, scale } = this.current;
    return { x: left + x + point.x * scale, y: top + y + point.y * scale };
  }

  pan(x: number, y: number): void {
    this.flow.translate(x, y);
  }

  centreOn(point: Point, scale = this.current.scale): void {
    this.flow.graphModel.resize();
    this.flow.zoom(clamp(scale, ZOOM.least, ZOOM.most));
    this.flow.focusOn({ coordinate: point });
  }

  zoomTo(scale: number): void {
    this.centreOn(centre(this.visible), scale);
  }

  zoomIn = () => this.zoomTo(this.current.scale * ZOOM.step);
  zoomOut = () => this.zoomTo(this.current.scale / ZOOM.step);

  private scaleToFit({ width, height }: Box): number {
    const { clientWidth, clientHeight } = this.element;
    return Math.min(1, (clientWidth - 2 * MARGIN.x) / (width + 1), (clientHeight - 2 * MARGIN.y) / (height + 1));
  }

  fit(bounds: Box): void {
    this.centreOn(centre(bounds), this.scaleToFit(bounds));
  }

  fitIfReadable(bounds: Box): void {
    if (this.scaleToFit(bounds) >= READABLE) this.fit(bounds);
  }

  /** The first sight of a flow: from its top, and all of it if it can still be read that way. */
  open(bounds: Box, first: Box): void {
    const whole = this.scaleToFit(bounds);
    const scale = whole >= READABLE ? whole : COMFORTABLE;
    const fitsAcross = bounds.width * scale <= this.element.clientWidth;
    const y = bounds.y + (this.element.clientHeight / 2 - MARGIN.y) / scale;
    this.centreOn({ x: centre(fitsAcross ? bounds : first).x, y }, scale);
  }

  /** Brings a box into sight where it can be read: from far away, in the middle. */
  seek(box: Box): void {
    if (this.current.scale < READABLE) this.centreOn(centre(box), Math.max(READABLE, this.scaleToFit(box)));
    else if (!overlaps(grown(this.visible, 4 * MARGIN.y), box)) this.centreOn(centre(box));
    this.reveal(box);
  }

  /** Pans no further than it takes to bring the box into sight; of a large one, its top left. */
  reveal(box: Box): void {
    this.flow.graphModel.resize();
    const { scale } = this.current;
    const [sight, wanted] = [this.visible, grown(box, MARGIN.y / scale)];
    const x = Math.max(sight.x - wanted.x, Math.min(0, right(sight) - right(wanted)));
    const y = Math.max(sight.y - wanted.y, Math.min(0, bottom(sight) - bottom(wanted)));
    if (x || y) this.pan(x * scale, y * scale);
  }
}
