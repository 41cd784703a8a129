import { Command } from "cmdk";
import { Search } from "lucide-react";
import { Popover } from "radix-ui";
import { useState, type ReactNode } from "react";
import type { Point } from "../../canvas/scene/geometry";
import { t } from "../../i18n";
import { useEditor } from "../editor";
import { search } from "../search";
import "./commands.css";

export interface Option {
  key: string;
  label: string;
  /** Searched too, and shown after the label. */
  detail?: string;
  /** Searched, but not shown. */
  about?: string;
  icon: ReactNode;
  shortcut?: string;
  choose: () => void;
}

interface Props {
  label: string;
  options: Option[];
  /** A point of the window. Without it, the picker opens at the top of the canvas. */
  near?: Point;
  /** More controls, below the list. */
  children?: ReactNode;
}

const MOST_SHOWN = 100;

/** A searchable list over the canvas. */
export function Picker({ label, options, near, children }: Props) {
  const editor = useEditor();
  const [query, setQuery] = useState("");
  const found = search(options, query, (option) => [option.label, option.detail, option.about]);
  const { left, top, width } = editor.viewport.element.getBoundingClientRect();
  const anchor = near ?? { x: left + width / 2, y: top + 56 };
  const close = () => {
    editor.focusCanvas();
    editor.open(undefined);
  };

  return (
    <Popover.Root open onOpenChange={() => editor.open(undefined)}>
      <Popover.Anchor className="chooser-anchor" style={{ left: anchor.x, top: anchor.y }} />
      <Popover.Portal>
        <Popover.Content
          className="chooser float"
          aria-label={label}
          sideOffset={12}
          collisionPadding={12}
          onCloseAutoFocus={(event) => event.preventDefault()}
          onEscapeKeyDown={(event) => (event.isComposing ? event.preventDefault() : close())}
        >
          <Command label={label} shouldFilter={false} loop vimBindings={false}>
            <div className="row chooser-search">
              <Search />
              <Command.Input placeholder={label} value={query} onValueChange={setQuery} />
            </div>
            <Command.List label={label}>
              {found.slice(0, MOST_SHOWN).map((option) => (
                <Command.Item
                  key={option.key}
                  value={option.key}
                  onSelect={() => {
                    close();
                    option.choose();
                  }}
                >
                  {option.icon}
                  <span className="truncate">{option.label}</span>
                  {option.detail && <small className="truncate">{option.detail}</small>}
                  {option.shortcut && <kbd className="push">{option.shortcut}</kbd>}
                </Command.Item>
              ))}
            </Command.List>
            {found.length === 0 && <p className="chooser-note">{t("Nothing matches.")}</p>}
            {found.length > MOST_SHOWN && (
              <p className="chooser-note">{t("There are more. Type to narrow the list.")}</p>
            )}
          </Command>
          {children}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
