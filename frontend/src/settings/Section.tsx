import type { ReactNode } from "react";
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
