import type { ReactNode } from "react";
import { t } from "../i18n";
import "./settings.css";

interface Props {
  title: string;
  description: string;
  action?: ReactNode;
  children: ReactNode;
}

export function Section({ title, description, action, children }: Props) {
  return (
    <section className="settings-section" aria-label={title}>
      <div className="settings-heading">
        <div>
          <h2>{title}</h2>
          <p className="muted">{description}</p>
        </div>
        {action}
      </div>
      {children}
    </section>
  );
}

export function ActionsHeader() {
  return (
    <th>
      <span className="visually-hidden">{t("Actions")}</span>
    </th>
  );
}
