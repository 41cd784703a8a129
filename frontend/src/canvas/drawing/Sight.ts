import { encloses, grown, overlaps, type Box } from "../scene/geometry";
import type { Shape } from "../scene/scene";
import type { Viewport } from "./Viewport";

/** How much less than all of a shape is painted. Its element stays, with its attributes. */
export type Detail = "none" | "outline";

/** With up to this many shapes, those out of sight cost too little to matter. */
const FEW = 200;
/** Below this, words and ports are specks. */
const FAR = 0.3;
/** How far captions and port labels reach out of their shape's box. */
const OVERHANG = 160;

const isFar = (viewport: Viewport) => viewport.view().scale < FAR;

/** The area worth painting: what is visible, and enough round it to pan a while. Painting the rest is most of a frame. */
export class Sight {
  private readonly area: Box;
  private readonly far: boolean;

  constructor(viewport: Viewport) {
    this.area = grown(viewport.visible, viewport.visible.height / 2);
    this.far = isFar(viewport);
  }

  serves(viewport: Viewport): boolean {
    return this.far === isFar(viewport) && encloses(this.area, viewport.visible);
  }

  detailOf({ box }: Shape, shapeCount: number): Detail | undefined {
    if (shapeCount > FEW && !overlaps(this.area, box, OVERHANG)) return "none";
    return this.far ? "outline" : undefined;
  }
}
