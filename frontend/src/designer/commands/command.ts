/** What a command is, and when it may be carried out. */
import type { LucideIcon } from "lucide-react";
import { can, type Ability } from "../../api/client";
import { toastError } from "../../kit";
import type { Editor } from "../editor";

export interface Command {
  label: string;
  icon: LucideIcon;
  /** Such as "mod+shift+z", where mod is Ctrl, or ⌘ on a Mac. The first is the one shown. */
  keys?: string[];
  /**
   * Where its keys work: by default on the canvas; on the whole `page` but in a field; or `anywhere`.
   * `clipboard` keys are the browser's own, and arrive as clipboard events.
   */
  reach?: "page" | "anywhere" | "clipboard";
  /** By default, to edit. */
  needs?: Ability;
  when?: (editor: Editor) => boolean;
  run: (editor: Editor) => unknown;
}

export const isPermitted = (command: Command) => can(command.needs ?? "edit");

export const isAvailable = (command: Command, editor: Editor) =>
  isPermitted(command) && (command.when?.(editor) ?? true);

export async function perform(command: Command, editor: Editor): Promise<void> {
  try {
    await command.run(editor);
  } catch (error) {
    toastError(error);
  }
}
