import type { ComponentType } from "react";
import { Redirect, useLocation, useParams } from "wouter";
import { can, useMe, type Ability } from "../api/client";
import { t } from "../i18n";
import { Page, Tabs } from "../kit";
import { lazyPage } from "../kit/lazyPage";
import { Credentials } from "./credentials/Credentials";
import { Limits } from "./limits/Limits";
import { Values } from "./values/Values";
import "./settings.css";

interface Tab {
  value: string;
  label: string;
  Content: ComponentType;
  needs?: Ability;
}

const TABS: Tab[] = [
  { value: "credentials", label: t("Credentials"), Content: Credentials },
  { value: "values", label: t("Workspace values"), Content: Values },
  { value: "calendar", label: t("Calendar"), Content: lazyPage(() => import("../inbox/calendar/CalendarTab")) },
  { value: "limits", label: t("Limits"), Content: Limits },
  { value: "usage", label: t("Usage"), Content: lazyPage(() => import("../operations/UsageTab")) },
  {
    value: "operations",
    label: t("Operations"),
    Content: lazyPage(() => import("../operations/OperationsTab")),
    needs: "admin",
  },
  {
    value: "members",
    label: t("Members"),
    Content: lazyPage(() => import("../team/members/MembersTab")),
    needs: "audit",
  },
  { value: "groups", label: t("Groups"), Content: lazyPage(() => import("../team/GroupsTab")), needs: "audit" },
  { value: "tokens", label: t("API tokens"), Content: lazyPage(() => import("../team/TokensTab")) },
  { value: "audit", label: t("Audit log"), Content: lazyPage(() => import("../team/audit/AuditTab")), needs: "audit" },
  { value: "workspaces", label: t("Workspaces"), Content: lazyPage(() => import("../team/WorkspacesTab")) },
];

export default function SettingsPage() {
  const { section } = useParams<{ section?: string }>();
  const [, navigate] = useLocation();
  const { name } = useMe().workspace;
  const tabs = TABS.filter(({ needs = "read" }) => can(needs));
  const chosen = tabs.find(({ value }) => value === section);
  if (!chosen) return <Redirect to="/settings/credentials" replace />;
  const description = can("admin")
    ? t("For the whole workspace “{name}”. Changes need no restart.", { name })
    : t("For the whole workspace “{name}”. Only an admin can change most of these.", { name });
  return (
    <Page title={t("Settings")} description={description}>
      <Tabs label={t("Settings")} value={chosen.value} options={tabs} onChange={(to) => navigate(`/settings/${to}`)}>
        <chosen.Content />
      </Tabs>
    </Page>
  );
}
