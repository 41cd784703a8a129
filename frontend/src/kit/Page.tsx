import { useEffect, type ReactNode } from "react";
import "./page.css";

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Flow Studio`;
  }, [title]);
}

interface PageProps {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

/** A heading and a column of content. */
export function Page({ title, description, actions, children }: PageProps) {
  useTitle(title);
  return (
    <div className="page">
      <div className="page-heading">
        <div>
          <h1>{title}</h1>
          {description && <p>{description}</p>}
        </div>
        <div className="row">{actions}</div>
      </div>
      {children}
    </div>
  );
}
