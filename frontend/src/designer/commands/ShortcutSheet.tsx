import { t } from "../../i18n";
import { Dialog } from "../../kit";
import { useEditor } from "../editor";
import { isPermitted } from "./command";
import { ALL_COMMANDS } from "./commands";
import { keysInWords } from "./keys";
import "./commands.css";

export function ShortcutSheet() {
  const editor = useEditor();
  const gestures = [
    { label: t("Go through the nodes and edges"), keys: "↑ ↓" },
    { label: t("Go to the node beside"), keys: "← →" },
    { label: t("Select more"), keys: `shift+${t("arrow, click or drag")}` },
    { label: t("Back to the canvas, or select nothing"), keys: "Esc" },
    { label: t("Zoom"), keys: `mod+${t("wheel")}` },
  ];
  const edits = [
    { label: t("Move the selection"), keys: `alt+${t("arrow")}` },
    { label: t("Move without snapping"), keys: `alt+${t("drag")}` },
    { label: t("Search nodes"), keys: "/" },
  ];
  const commands = ALL_COMMANDS.flatMap((command) =>
    command.keys && isPermitted(command) ? { label: command.label, keys: command.keys[0] } : [],
  );
  return (
    <Dialog open wide onOpenChange={() => editor.open(undefined)} title={t("Keyboard shortcuts")}>
      <dl className="shortcuts" tabIndex={0}>
        {[...gestures, ...(editor.editable ? edits : []), ...commands].map(({ label, keys }) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>
              <kbd>{keysInWords(keys)}</kbd>
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
