import { Plus } from "lucide-react";
import { useRef, useState, type ReactNode } from "react";
import { t } from "../../i18n";
import { IconButton } from "../../kit";
import { beforeSlot, slot } from "../formula/template";
import type { Span } from "../formula/tokens";
import { ValueChooser, type Choosing } from "../values/ValueChooser";
import { TemplateEditor } from "./deferred";
import type { TemplateEditorProps } from "./TemplateEditor";
import type { EditorHandle } from "./useEditor";
import "./editor.css";

interface Props extends Omit<TemplateEditorProps, "ref" | "onChoose"> {
  /** The box holds one value, such as a number, so a chip takes the place of all that is in it. */
  whole?: boolean;
  /** Shown inside the box, before the text. */
  leading?: ReactNode;
}

/** A text box whose values are chips. */
export function ChipField({ leading, whole, ...editorProps }: Props) {
  const { value, onChange, label } = editorProps;
  const editor = useRef<EditorHandle>(null);
  const [choosing, setChoosing] = useState<Choosing>();
  const around = useRef({ before: "", after: "", cursor: 0 });

  function open({ from, to, formula }: Span & { formula: string }, writing?: boolean) {
    const [before, after] = whole ? ["", ""] : [value.slice(0, from), value.slice(to)];
    around.current = { before, after, cursor: to };
    setChoosing({ formula, writing });
  }

  function place(formula: string) {
    const { before, after } = around.current;
    const upToCursor = formula ? beforeSlot(before) + slot(formula) : before;
    around.current.cursor = upToCursor.length;
    onChange(upToCursor + after);
  }

  function onOpenChange(isOpen: boolean) {
    const { from, to } = editor.current?.selection() ?? { from: value.length, to: value.length };
    if (isOpen) return open({ from, to, formula: "" });
    setChoosing(undefined);
    // The equals sign that began a formula was meant as text after all.
    if (choosing?.writing && !value) {
      around.current.cursor = 1;
      onChange("=");
    }
  }

  return (
    <div className="input chip-field" role="group" aria-label={label}>
      {leading}
      <TemplateEditor ref={editor} onChoose={open} {...editorProps} />
      <ValueChooser
        trigger={<IconButton icon={Plus} size="small" label={t("Insert a value")} />}
        align="end"
        choosing={choosing}
        onOpenChange={onOpenChange}
        onChange={place}
        restoreFocus={() => editor.current?.focusAt(around.current.cursor)}
      />
    </div>
  );
}
