import { Popover as Radix } from "radix-ui";
import type { ComponentProps, ReactElement } from "react";
import { classes } from "./classes";
import "./overlays.css";

type Props = ComponentProps<typeof Radix.Content> & {
  trigger: ReactElement;
  /** Names the popover for screen readers. */
  label: string;
  open?: boolean;
  onOpenChange?: (open: boolean) => void;
};

export function Popover({ trigger, label, open, onOpenChange, className, ...content }: Props) {
  return (
    <Radix.Root open={open} onOpenChange={onOpenChange}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          className={classes("popover", className)}
          aria-label={label}
          align="start"
          sideOffset={6}
          collisionPadding={8}
          {...content}
        />
      </Radix.Portal>
    </Radix.Root>
  );
}
