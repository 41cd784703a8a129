/** @jsxRuntime classic */
/** @jsx h */
/** Small pieces that nodes and edges share. These are LogicFlow's (Preact) elements, not React's. */
import { h } from "@logicflow/core";
import { partKey, type Part } from "../../document/structure";
import type { Mark } from "../marks";
import type { Point } from "../scene/geometry";
import { fitted, textWidth } from "../scene/text";
import type { Look } from "./models";

export const at = ({ x, y }: Point) => `translate(${x} ${y})`;

/** The element's id, for `aria-activedescendant`. */
export const elementId = (part: Part) => encodeURIComponent(partKey(part));

export const markAttributes = ({ shape, mark, detail }: Look) => ({
  id: elementId(shape),
  role: "img" as const,
  "data-state": mark.state,
  "data-selected": mark.selected || undefined,
  "data-targeted": mark.targeted || undefined,
  "data-detail": detail,
  "data-problem": mark.problem?.severity,
});

/** One of `Symbols`, centred on a point. */
export function Icon({ name, x, y, size }: Point & { name: string; size: number }) {
  return <use href={`#icon-${name}`} transform={`${at({ x: x - size / 2, y: y - size / 2 })} scale(${size / 24})`} />;
}

export function ProblemFlag({ problem, ...point }: Point & Pick<Mark, "problem">) {
  if (!problem) return null;
  return (
    <g class={`canvas-flag ${problem.severity === "error" ? "bad" : "warn"}`} transform={at(point)}>
      <title>{problem.text}</title>
      <circle r={11} />
      <Icon name={problem.severity} x={0} y={0} size={14} />
    </g>
  );
}

/** A pill with a state's icon and a few words. It ends at the point, or is centred on it. */
export function Badge({
  state,
  text,
  centred,
  ...point
}: Point & { state?: string; text?: string; centred?: boolean }) {
  const shown = fitted(text ?? "", 11, 200);
  const lead = state ? 20 : 8;
  const width = shown ? lead + textWidth(shown, 11.3) + 8 : 20;
  return (
    <g class="canvas-badge" transform={at({ x: point.x - (centred ? width / 2 : width), y: point.y - 10 })}>
      <rect width={width} height={20} rx={10} />
      {state && <Icon name={state} x={shown ? 11 : 10} y={10} size={12} />}
      <text x={lead} y={10}>
        {shown}
      </text>
    </g>
  );
}

export function Plus({ hint, ...rest }: Point & { hint: string; onPointerDown?: (event: PointerEvent) => void }) {
  return (
    <g class="canvas-plus" transform={at(rest)} onPointerDown={rest.onPointerDown}>
      <title>{hint}</title>
      <circle r={10} />
      <Icon name="plus" x={0} y={0} size={14} />
    </g>
  );
}
