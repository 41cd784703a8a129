import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Link } from "wouter";
import { classes } from "./classes";
import { Tooltip } from "./Tooltip";
import "./button.css";

interface Look {
  variant?: "plain" | "primary" | "quiet" | "danger";
  size?: "medium" | "small";
  icon?: LucideIcon;
}

/** `busy` shows a spinner and ignores clicks. A button that is given it, true or false, takes a double click as one. */
type ButtonProps = ComponentProps<"button"> & Look & { busy?: boolean };

export function Button({
  variant = "plain",
  size = "medium",
  icon: Icon,
  busy,
  disabled,
  className,
  children,
  ...rest
}: ButtonProps) {
  return (
    <button
      type="button"
      className={classes("button", className)}
      data-variant={variant}
      data-size={size}
      data-sends={busy !== undefined || undefined}
      disabled={disabled || busy}
      {...rest}
    >
      {busy ? <LoaderCircle className="spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

type IconButtonProps = Omit<ButtonProps, "children"> & { icon: LucideIcon; label: string; shortcut?: string };

/** `label` names it for screen readers and in its tooltip. */
export function IconButton({ label, shortcut, variant = "quiet", className, ...rest }: IconButtonProps) {
  return (
    <Tooltip content={label} shortcut={shortcut}>
      <Button aria-label={label} variant={variant} className={classes("icon-button", className)} {...rest} />
    </Tooltip>
  );
}

type LinkButtonProps = Look & { href: string; className?: string; children: ReactNode };

export function LinkButton({
  href,
  variant = "plain",
  size = "medium",
  icon: Icon,
  className,
  children,
}: LinkButtonProps) {
  return (
    <Link href={href} className={classes("button", className)} data-variant={variant} data-size={size}>
      {Icon && <Icon />}
      {children}
    </Link>
  );
}

export function IconLink({ href, icon: Icon, label }: { href: string; icon: LucideIcon; label: string }) {
  return (
    <Tooltip content={label}>
      <Link href={href} aria-label={label} className="button icon-button" data-variant="quiet" data-size="medium">
        <Icon />
      </Link>
    </Tooltip>
  );
}
