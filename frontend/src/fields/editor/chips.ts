/** Draws parts of an editor's text as chips, which the cursor and Backspace treat as one character. */
import type { Extension, Text } from "@codemirror/state";
import { Decoration, EditorView, WidgetType, type DecorationSet } from "@codemirror/view";
import type { Span } from "../formula/tokens";

export interface Chip extends Span {
  label: string;
  look: "value" | "formula" | "plain";
}

class ChipWidget extends WidgetType {
  constructor(private readonly chip: Chip) {
    super();
  }

  eq({ chip }: ChipWidget): boolean {
    return chip.label === this.chip.label && chip.look === this.chip.look;
  }

  toDOM(): HTMLElement {
    const { label, look } = this.chip;
    const element = Object.assign(document.createElement("span"), { textContent: label });
    if (look !== "plain") Object.assign(element, { className: `text-chip accent text-chip-${look}`, title: label });
    return element;
  }

  ignoreEvent(): boolean {
    return false;
  }
}

export function chips(find: (text: string) => Chip[]): Extension {
  const drawn = new WeakMap<Text, DecorationSet>();
  const decorate = (doc: Text) => {
    if (!drawn.has(doc)) {
      const ranges = find(doc.toString()).map((chip) =>
        Decoration.replace({ widget: new ChipWidget(chip) }).range(chip.from, chip.to),
      );
      drawn.set(doc, Decoration.set(ranges));
    }
    return drawn.get(doc)!;
  };
  return [
    EditorView.decorations.compute(["doc"], ({ doc }) => decorate(doc)),
    EditorView.atomicRanges.of(({ state }) => decorate(state.doc)),
  ];
}
