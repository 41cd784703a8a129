import { Bug, Pin } from "lucide-react";
import type { FlowNode } from "../../api/flow";
import { t } from "../../i18n";
import { Button, Menu, Notice, toastError } from "../../kit";
import { usePins, useSetPin } from "../../runs/debug/pins";
import { CommandButton, CommandItem } from "../commands/CommandButton";
import { isAvailable } from "../commands/command";
import { COMMANDS } from "../commands/commands";
import { useEditor, useScreen } from "../editor";

const IN_THE_MENU = [COMMANDS.again, COMMANDS.pin, COMMANDS.breakpoint, COMMANDS.clearBreakpoints];

/** For the foot of a node's settings. */
export function DebugTools({ node }: { node: FlowNode }) {
  const editor = useEditor();
  useScreen((screen) => screen.breakpoints);
  return (
    <>
      {node.type !== "start" && <CommandButton command={COMMANDS.testNode} />}
      <Menu
        align="start"
        trigger={
          <Button variant="quiet" icon={Bug}>
            {t("Debug")}
          </Button>
        }
      >
        {IN_THE_MENU.filter((command) => isAvailable(command, editor)).map((command) => (
          <CommandItem key={command.label} command={command} />
        ))}
      </Menu>
    </>
  );
}

export function PinNotice({ node }: { node: FlowNode }) {
  const editor = useEditor();
  const pin = usePins(editor.flowId).find((each) => each.node === node.id);
  const setPin = useSetPin(editor.flowId);
  if (!pin) return null;
  return (
    <Notice icon={Pin} title={t("Pinned for test runs")}>
      <p>
        {pin.run_number
          ? t("They skip this node and use its output from run {number}.", { number: pin.run_number })
          : t("They skip this node and use the output that was typed.")}
      </p>
      {editor.editable && (
        <div className="row">
          <Button size="small" onClick={() => editor.open({ name: "pin", node: node.id })}>
            {t("Edit the pin")}
          </Button>
          <Button size="small" onClick={() => setPin.mutate(node.id, { onError: toastError })}>
            {t("Unpin")}
          </Button>
        </div>
      )}
    </Notice>
  );
}
