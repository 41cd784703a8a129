import type { ComponentProps } from "react";
import { Button, IconButton, MenuItem, Tooltip } from "../../kit";
import { useDraft, useEditor } from "../editor";
import { isAvailable, isPermitted, perform, type Command } from "./command";
import { keysInWords } from "./keys";

type Props = { command: Command; iconOnly?: boolean } & ComponentProps<typeof Button>;

/** Hidden from a role that may not use the command. `children` stand in for its label. */
export function CommandButton({ command, iconOnly, children, ...look }: Props) {
  const editor = useEditor();
  const available = useDraft(() => isAvailable(command, editor));
  if (!isPermitted(command)) return null;
  const shortcut = keysInWords(command.keys?.[0]);
  const button = { icon: command.icon, disabled: !available, onClick: () => void perform(command, editor), ...look };
  if (iconOnly) return <IconButton label={command.label} shortcut={shortcut} {...button} />;
  const plain = (
    <Button variant="quiet" {...button}>
      {children ?? command.label}
    </Button>
  );
  return shortcut && !look.variant ? (
    <Tooltip content={command.label} shortcut={shortcut}>
      {plain}
    </Tooltip>
  ) : (
    plain
  );
}

export function CommandItem({ command }: { command: Command }) {
  const editor = useEditor();
  if (!isPermitted(command)) return null;
  // Once the menu has closed: it takes the focus back as it goes, which would shut a picker.
  const choose = () => requestAnimationFrame(() => setTimeout(() => void perform(command, editor)));
  return (
    <MenuItem icon={command.icon} shortcut={keysInWords(command.keys?.[0])} onSelect={choose}>
      {command.label}
    </MenuItem>
  );
}
