import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { indentWithTab, toggleComment } from "@codemirror/commands";
import { python, pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxTree } from "@codemirror/language";
import { linter, type Diagnostic } from "@codemirror/lint";
import { Prec } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { Maximize2 } from "lucide-react";
import { useMemo, useState } from "react";
import { t } from "../../i18n";
import { Button, Dialog, IconButton } from "../../kit";
import { highlighting } from "./highlighting";
import { useEditor, type EditorProps } from "./useEditor";
import "./editor.css";

interface Props extends EditorProps {
  /** The variables that the code is given. */
  names: string[];
}

const syntaxErrors = linter(({ state }) => {
  const found: Diagnostic[] = [];
  syntaxTree(state).iterate({
    enter({ type, from, to }) {
      if (type.isError) found.push({ from, to, severity: "error", message: t("Python cannot read this.") });
    },
  });
  return found.slice(0, 1);
});

const PYTHON = [
  python(),
  highlighting,
  syntaxErrors,
  lineNumbers(),
  indentUnit.of("    "),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  autocompletion({ icons: false }),
  Prec.high(
    keymap.of([
      ...closeBracketsKeymap,
      { key: "Tab", run: acceptCompletion },
      indentWithTab,
      { key: "Mod-/", run: toggleComment },
      // Escape frees Tab to move on, and must not close the panel as well.
      { key: "Escape", run: () => true, stopPropagation: true },
    ]),
  ),
  EditorView.domEventObservers({ keydown: ({ key }, view) => void (key === "Escape" && view.setTabFocusMode(5000)) }),
  EditorView.contentAttributes.of({
    "aria-description": t("Tab indents. To leave the editor, press Escape and then Tab."),
  }),
];

function Editor({ names, ...editor }: Props) {
  const listed = names.join(" ");
  const extensions = useMemo(
    () => [PYTHON, pythonLanguage.data.of({ autocomplete: listed.split(" ").filter(Boolean) })],
    [listed],
  );
  const { host } = useEditor({ ...editor, placeholder: "return price * 2" }, extensions);
  return <div ref={host} className="input editor python-editor" />;
}

export default function PythonField(props: Props) {
  const [isLarge, setIsLarge] = useState(false);
  return (
    <div className="python-field">
      <Editor {...props} />
      <IconButton icon={Maximize2} size="small" label={t("Open a larger editor")} onClick={() => setIsLarge(true)} />
      <Dialog
        wide
        open={isLarge}
        onOpenChange={setIsLarge}
        title={props.label}
        footer={<Button onClick={() => setIsLarge(false)}>{t("Done")}</Button>}
      >
        <Editor {...props} autoFocus />
      </Dialog>
    </div>
  );
}
