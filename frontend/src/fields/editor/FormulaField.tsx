import { Plus, SquareFunction, Wand, type LucideIcon } from "lucide-react";
import { useRef, useState, type ReactNode } from "react";
import { t } from "../../i18n";
import { Button, Popover } from "../../kit";
import { replaceSpans } from "../formula/template";
import { misnamed } from "../values/misnamed";
import { PreviewNote } from "../values/PreviewNote";
import { useScope } from "../values/scope";
import { usePreview } from "../values/usePreview";
import { ValuePicker } from "../values/ValuePicker";
import { FunctionList } from "./FunctionList";
import { openCalls, useFunctions } from "./functions";
import { FormulaEditor } from "./deferred";
import type { EditorHandle } from "./useEditor";
import { useEditorPopover } from "./useEditorPopover";
import "./editor.css";

interface Props {
  label: string;
  value: string;
  onChange: (formula: string) => void;
  syntax?: "expression" | "condition";
  autoFocus?: boolean;
  onEnter?: () => void;
  /** More for the row of buttons. */
  children?: ReactNode;
}

/** A formula with completion, help for the function at the cursor, and its result. */
export function FormulaField({ syntax = "expression", children, ...editorProps }: Props) {
  const { value, onChange } = editorProps;
  const editor = useRef<EditorHandle>(null);
  const landing = useRef<number>(undefined);
  const [cursor, setCursor] = useState(value.length);
  const preview = usePreview(value, syntax);
  const functions = useFunctions();
  const slip = misnamed(value, useScope().groups);
  const [called] = openCalls(value.slice(0, cursor)).flatMap((call) =>
    functions.filter(({ name }) => name === call.name),
  );

  function insert(close: () => void, beforeCursor: string, afterCursor = "") {
    const { from, to } = editor.current?.selection() ?? { from: value.length, to: value.length };
    const inner = afterCursor && value.slice(from, to);
    landing.current = from + beforeCursor.length + inner.length;
    onChange(value.slice(0, from) + beforeCursor + inner + afterCursor + value.slice(to));
    close();
  }

  function resume() {
    editor.current?.focusAt(landing.current ?? cursor);
    landing.current = undefined;
  }

  return (
    <div className="formula-field">
      <div className="input">
        <FormulaEditor
          ref={editor}
          preview={preview}
          onCursor={setCursor}
          placeholder={t("Type a name or a function")}
          {...editorProps}
        />
      </div>
      <div className="row formula-tools">
        <Inserter icon={Plus} label={t("Value")} resume={resume}>
          {(close) => <ValuePicker onPick={(path) => insert(close, path)} />}
        </Inserter>
        <Inserter icon={SquareFunction} label={t("Function")} resume={resume}>
          {(close) => <FunctionList onPick={({ name }) => insert(close, `${name}(`, ")")} />}
        </Inserter>
        {children}
      </div>
      {called && (
        <p className="formula-help">
          <code>{called.signature}</code>
          {t(called.help)}
          <code className="muted">
            {called.example} → {called.result}
          </code>
        </p>
      )}
      {slip ? (
        <Button
          className="formula-slip"
          size="small"
          icon={Wand}
          onClick={() => onChange(replaceSpans(value, [slip], () => slip.meant))}
        >
          {t("Write “{meant}” in place of “{typed}”", { meant: slip.meant, typed: slip.typed })}
        </Button>
      ) : (
        <PreviewNote preview={preview} />
      )}
    </div>
  );
}

interface InserterProps {
  icon: LucideIcon;
  label: string;
  resume: () => void;
  /** Gets the function that closes the list. */
  children: (close: () => void) => ReactNode;
}

function Inserter({ icon, label, resume, children }: InserterProps) {
  const [open, setOpen] = useState(false);
  const trigger = (
    <Button variant="quiet" size="small" icon={icon}>
      {label}
    </Button>
  );
  return (
    <Popover
      className="value-chooser"
      label={label}
      trigger={trigger}
      onOpenChange={setOpen}
      {...useEditorPopover(open, resume)}
    >
      {children(() => setOpen(false))}
    </Popover>
  );
}
