import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { useRef, type ReactNode } from "react";
import { t } from "../i18n";
import { Button } from "./Button";
import "./overlays.css";

interface Props {
  open: boolean;
  onOpenChange: (open: boolean) => void;
  title: string;
  description?: ReactNode;
  /** Buttons, the main one last. */
  footer?: ReactNode;
  wide?: boolean;
  children?: ReactNode;
}

const isOpenList = (target: EventTarget | null) => (target as Element).matches(".combobox [aria-expanded=true]");

export function Dialog({ open, onOpenChange, title, description, footer, wide, children }: Props) {
  // Radix gives focus back only to a Trigger of its own; ours are opened from anywhere.
  const opener = useRef<Element | null>(null);
  const content = useRef<HTMLDivElement>(null);
  return (
    <Radix.Root open={open} onOpenChange={onOpenChange}>
      <Radix.Portal>
        <Radix.Overlay className="dialog-backdrop" />
        <Radix.Content
          ref={content}
          className="dialog"
          data-wide={wide || undefined}
          {...(!description && { "aria-describedby": undefined })}
          onOpenAutoFocus={() => (opener.current = document.activeElement)}
          onCloseAutoFocus={() => opener.current instanceof HTMLElement && opener.current.focus()}
          // A stray click must not throw away what was typed, or a secret that is shown once.
          onInteractOutside={(event) => (footer || content.current?.querySelector("form")) && event.preventDefault()}
          onEscapeKeyDown={(event) => (event.isComposing || isOpenList(event.target)) && event.preventDefault()}
        >
          <div className="dialog-heading">
            <Radix.Title>{title}</Radix.Title>
            {description && <Radix.Description>{description}</Radix.Description>}
          </div>
          {children && <div className="dialog-body">{children}</div>}
          {footer && <div className="dialog-footer">{footer}</div>}
          <Radix.Close asChild>
            <Button variant="quiet" icon={X} className="icon-button dialog-close" aria-label={t("Close")} />
          </Radix.Close>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
