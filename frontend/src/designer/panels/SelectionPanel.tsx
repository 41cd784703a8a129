import { t } from "../../i18n";
import { CommandButton } from "../commands/CommandButton";
import { ARRANGING } from "../commands/arranging";
import { COMMANDS } from "../commands/commands";
import { useDraft, useEditor } from "../editor";
import { Panel } from "./Panel";

export function SelectionPanel() {
  const { editable } = useEditor();
  const count = useDraft((draft) => draft.selection.length);
  return (
    <Panel
      title={t("{count} selected", { count })}
      footer={
        <>
          <CommandButton command={COMMANDS.duplicate} />
          <CommandButton command={COMMANDS.copy} />
          <CommandButton className="push" command={COMMANDS.delete} />
        </>
      }
    >
      {editable && (
        <section>
          <h3>{t("Line up")}</h3>
          <div className="row side-arranging">
            {ARRANGING.map((command) => (
              <CommandButton key={command.label} command={command} iconOnly variant="plain" />
            ))}
          </div>
        </section>
      )}
    </Panel>
  );
}
