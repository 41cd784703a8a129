import type { Note } from "../../api/flow";
import { changeNote } from "../../document/edits";
import { t } from "../../i18n";
import { Field, Textarea } from "../../kit";
import { CommandButton } from "../commands/CommandButton";
import { COMMANDS } from "../commands/commands";
import { useEditor } from "../editor";
import { Panel } from "./Panel";

export function NotePanel({ note }: { note: Note }) {
  const editor = useEditor();
  return (
    <Panel title={t("Note")} footer={<CommandButton className="push" command={COMMANDS.delete} />}>
      <Field label={t("Text")} help={t("A note is for people. It changes nothing in a run.")}>
        <Textarea
          rows={8}
          value={note.text ?? ""}
          onChange={({ target }) =>
            editor.edit((draft) => changeNote(draft, note.id, { text: target.value }), { typing: `note ${note.id}` })
          }
        />
      </Field>
    </Panel>
  );
}
