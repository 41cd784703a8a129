import { Plus, SquareFunction, type LucideIcon } from "lucide-react";
import { lazy, Suspense, useRef, useState, type ReactNode } from "react";
import { t } from "../../i18n";
import { Button, Popover } from "../../kit";
import { PreviewNote } from "../values/PreviewNote";
import { usePreview } from "../values/usePreview";
import { ValuePicker } from "../values/ValuePicker";
import { keepOpenWhileTyping } from "./escape";
import { FunctionList } from "./FunctionList";
import { openCalls, useFunctions } from "./functions";
import type { EditorHandle } from "./useEditor";
import "./editor.css";

const FormulaEditor = lazy(() => import("./FormulaEditor"));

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
  const landing = useRef(value.length);
  const [cursor, setCursor] = useState(value.length);
  const preview = usePreview(value, syntax);
  const functions = useFunctions();
  const [called] = openCalls(value.slice(0, cursor)).flatMap((call) =>
    functions.filter(({ name }) => name === call.name),
  );

  function insert(beforeCursor: string, afterCursor = "") {
    const { from, to } = editor.current?.selection() ?? { from: value.length, to: value.length };
    const inner = afterCursor && value.slice(from, to);
    landing.current = from + beforeCursor.length + inner.length;
    onChange(value.slice(0, from) + beforeCursor + inner + afterCursor + value.slice(to));
  }

  const resume = () => editor.current?.focusAt(landing.current);
  return (
    <div className="formula-field">
      <div className="input">
        <Suspense fallback={<div className="editor formula-editor editor-loading">{value}</div>}>
          <FormulaEditor
            ref={editor}
            preview={preview}
            onCursor={setCursor}
            placeholder={t("Type a name or a function")}
            {...editorProps}
          />
        </Suspense>
      </div>
      <div className="row formula-tools">
        <Inserter icon={Plus} label={t("Value")} onInserted={resume}>
          {(done) => <ValuePicker onPick={(path) => done(insert(path))} />}
        </Inserter>
        <Inserter icon={SquareFunction} label={t("Function")} onInserted={resume}>
          {(done) => <FunctionList onPick={({ name }) => done(insert(`${name}(`, ")"))} />}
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
      <PreviewNote preview={preview} />
    </div>
  );
}

interface InserterProps {
  icon: LucideIcon;
  label: string;
  onInserted: () => void;
  children: (done: (inserted: void) => void) => ReactNode;
}

function Inserter({ icon, label, onInserted, children }: InserterProps) {
  const [state, setState] = useState<"closed" | "open" | "inserted">("closed");
  return (
    <Popover
      className="chooser"
      label={label}
      trigger={
        <Button variant="quiet" size="small" icon={icon}>
          {label}
        </Button>
      }
      open={state === "open"}
      onOpenChange={(open) => setState(open ? "open" : "closed")}
      onEscapeKeyDown={keepOpenWhileTyping}
      onCloseAutoFocus={(event) => {
        if (state !== "inserted") return;
        event.preventDefault();
        onInserted();
      }}
    >
      {children(() => setState("inserted"))}
    </Popover>
  );
}
