/** @jsxRuntime classic */
/** @jsx h */
import { BaseNode, h } from "@logicflow/core";
import { t } from "../../i18n";
import { NOTE } from "../scene/boxes";
import type { NoteShape } from "../scene/scene";
import { lookOf, reportPress } from "./models";
import { at, markAttributes } from "./ornaments";

const FOLD = 16;

export class NoteView extends BaseNode {
  getShape() {
    const look = lookOf<NoteShape>(this.props.model);
    const { shape } = look;
    const { width, height } = shape.box;
    const blank = !shape.lines.some(Boolean);
    return (
      <g
        class="canvas-note"
        transform={at(shape.box)}
        data-note-id={shape.id}
        data-blank={blank || undefined}
        aria-label={`${t("Note")}, ${shape.lines.join(" ")}`}
        {...markAttributes(look)}
        onPointerDown={reportPress(this.props.graphModel, shape)}
      >
        <path class="canvas-paper" d={`M0 0H${width}V${height - FOLD}l${-FOLD} ${FOLD}H0z`} />
        <path class="canvas-fold" d={`M${width} ${height - FOLD}h${-FOLD}v${FOLD}z`} />
        {(blank ? [t("An empty note")] : shape.lines).map((line, row) => (
          <text
            key={row}
            class={shape.headed && row === 0 ? "canvas-note-heading" : undefined}
            x={NOTE.padding}
            y={NOTE.padding + (row + 0.5) * NOTE.lineHeight}
          >
            {line}
          </text>
        ))}
      </g>
    );
  }

  render() {
    return this.getShape();
  }
}
