import type { ReactNode } from "react";
import { Link, useLocation } from "wouter";
import { can } from "../api/client";
import { t } from "../i18n";
import { UserMenu } from "./UserMenu";
import "./frame.css";

interface Place {
  href: string;
  label: string;
  current: boolean;
}

interface LayoutProps {
  lead: ReactNode;
  places: Place[];
  actions?: ReactNode;
  children: ReactNode;
}

function Layout({ lead, places, actions, children }: LayoutProps) {
  return (
    <div className="frame">
      <a className="frame-skip button" href="#main">
        {t("Skip to the content")}
      </a>
      <header className="top-bar">
        <div className="top-bar-lead">
          <Link href="/flows" className="logo" aria-label={t("Flow Studio home")}>
            <svg viewBox="0 0 16 16" aria-hidden>
              <circle cx="3.5" cy="4" r="1.8" />
              <circle cx="12.5" cy="12" r="1.8" fill="currentColor" />
              <path d="M5.5 4h5a2 2 0 0 1 0 4h-5a2 2 0 0 0 0 4h5" />
            </svg>
          </Link>
          {lead}
        </div>
        <nav aria-label={t("Main")}>
          {places.map(({ href, label, current }) => (
            <Link key={href} href={href} aria-current={current ? "page" : undefined}>
              {label}
            </Link>
          ))}
        </nav>
        <div className="top-bar-actions">
          {actions}
          <UserMenu />
        </div>
      </header>
      <main id="main" tabIndex={-1}>
        {children}
      </main>
    </div>
  );
}

/** The top bar of the workspace's pages. */
export function Frame({ children }: { children: ReactNode }) {
  const [path] = useLocation();
  const places = [
    { href: "/flows", label: t("Flows") },
    { href: "/runs", label: t("Runs") },
    { href: "/gallery", label: t("Gallery") },
    { href: "/settings", label: t("Settings") },
  ].map((place) => ({ ...place, current: path.startsWith(place.href) }));
  return (
    <Layout lead={<b className="top-bar-name">Flow Studio</b>} places={can("read") ? places : []}>
      {children}
    </Layout>
  );
}

interface FlowFrameProps {
  flowId: number;
  tab: "design" | "runs" | "versions";
  /** The page's heading, after "Flows /". */
  title: ReactNode;
  /** Badges beside the heading. */
  status?: ReactNode;
  actions?: ReactNode;
  /** One element, which fills the window below the bar. */
  children: ReactNode;
}

/** The top bar of one flow's pages. */
export function FlowFrame({ flowId, tab, title, status, actions, children }: FlowFrameProps) {
  const places = [
    { href: `/flows/${flowId}`, label: t("Design"), current: tab === "design" },
    { href: `/runs?flow=${flowId}`, label: t("Runs"), current: tab === "runs" },
    { href: `/flows/${flowId}/versions`, label: t("Versions"), current: tab === "versions" },
  ];
  const lead = (
    <>
      <Link href="/flows" className="top-bar-crumb">
        {t("Flows")}
      </Link>
      <h1>{title}</h1>
      {status}
    </>
  );
  return (
    <Layout lead={lead} places={places} actions={actions}>
      {children}
    </Layout>
  );
}
