import { CircleAlert, Info, LoaderCircle, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { t } from "../i18n";
import type { Tone } from "./badges";
import { Button } from "./Button";
import { classes } from "./classes";
import "./states.css";

interface EmptyProps {
  icon?: LucideIcon;
  title: string;
  action?: ReactNode;
  /** It is all that the page holds, so its title is the page's heading. */
  wholePage?: boolean;
  children?: ReactNode;
}

export function Empty({ icon: Icon, title, action, wholePage, children }: EmptyProps) {
  const Heading = wholePage ? "h1" : "h2";
  return (
    <div className="state">
      {Icon && (
        <span className="state-icon">
          <Icon size={20} />
        </span>
      )}
      <Heading>{title}</Heading>
      {children && <p>{children}</p>}
      {action && <div className="row">{action}</div>}
    </div>
  );
}

export function Loading({ label = t("Loading…") }: { label?: string }) {
  return (
    <div className="state state-loading" role="status">
      <LoaderCircle className="spin" size={20} />
      <p>{label}</p>
    </div>
  );
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function ErrorState({ error, onRetry }: { error: unknown; onRetry?: () => unknown }) {
  return (
    <div className="state" role="alert">
      <span className="state-icon bad">
        <CircleAlert size={20} />
      </span>
      <h2>{t("This could not be loaded")}</h2>
      <p>{errorMessage(error)}</p>
      {onRetry && <Button onClick={() => onRetry()}>{t("Try again")}</Button>}
    </div>
  );
}

interface NoticeProps {
  tone?: Tone;
  icon?: LucideIcon;
  title?: ReactNode;
  children?: ReactNode;
}

/** A tinted message in the flow of a page or panel. */
export function Notice({
  tone = "flow",
  icon: Icon = tone === "bad" ? CircleAlert : Info,
  title,
  children,
}: NoticeProps) {
  return (
    <div className={classes("notice", tone)} role={tone === "bad" ? "alert" : undefined}>
      <Icon />
      <div>
        {title && <b>{title}</b>}
        {children}
      </div>
    </div>
  );
}
