import { Suspense, type ComponentType } from "react";
import { Redirect, Route, Switch } from "wouter";
import { can } from "../api/client";
import { lazyPage } from "../kit/lazyPage";
import { Loading } from "../kit/states";
import { Frame } from "./Frame";
import { NotFoundPage } from "./plainPages";

/** The pages of one flow or run fill the window and bring their own `FlowFrame`. */
const WHOLE_WINDOW = {
  "/flows/:id": lazyPage(() => import("../designer/DesignerPage"), EmptyFrame),
  "/flows/:id/versions": lazyPage(() => import("../versions/VersionsPage"), EmptyFrame),
  "/flows/:flow/backtests/:id": lazyPage(() => import("../backtest/BacktestPage"), EmptyFrame),
  "/flows/:id/triggers": lazyPage(() => import("../triggers/TriggersPage"), EmptyFrame),
  "/flows/:id/batches": lazyPage(() => import("../batches/BatchesPage"), EmptyFrame),
  "/flows/:flow/batches/:id": lazyPage(() => import("../batches/BatchPage"), EmptyFrame),
  "/flows/:id/insights": lazyPage(() => import("../runs/insights/InsightsPage"), EmptyFrame),
  "/runs": lazyPage(() => import("../runs/RunsPage"), EmptyFrame),
  "/runs/:id": lazyPage(() => import("../runs/RunPage"), EmptyFrame),
  "/runs/:id/record": lazyPage(() => import("../runs/record/RecordPage"), EmptyFrame),
  "/runs/:id/compare": lazyPage(() => import("../backtest/ComparePage"), EmptyFrame),
};
const IN_FRAME = {
  "/inbox/:part?": lazyPage(() => import("../inbox/InboxPage")),
  "/flows": lazyPage(() => import("../home/HomePage")),
  "/gallery": lazyPage(() => import("../home/GalleryPage")),
  "/knowledge": lazyPage(() => import("../knowledge/BasesPage")),
  "/knowledge/:id": lazyPage(() => import("../knowledge/BasePage")),
  "/bin": lazyPage(() => import("../home/BinPage")),
  "/settings/:section?": lazyPage(() => import("../settings/SettingsPage")),
};

const routesOf = (pages: Record<string, ComponentType>) =>
  Object.entries(pages).map(([route, Shown]) => (
    <Route key={route} path={route}>
      <Shown />
    </Route>
  ));

function EmptyFrame() {
  return (
    <Frame standIn>
      <Loading />
    </Frame>
  );
}

export function Routes() {
  return (
    <Suspense fallback={<EmptyFrame />}>
      <Switch>
        {routesOf(WHOLE_WINDOW)}
        <Route component={WorkspaceRoutes} />
      </Switch>
    </Suspense>
  );
}

function WorkspaceRoutes() {
  return (
    <Frame>
      <Suspense fallback={<Loading />}>
        <Switch>
          <Route path="/">
            <Redirect to={can("read") ? "/flows" : "/inbox"} replace />
          </Route>
          {routesOf(IN_FRAME)}
          <Route component={NotFoundPage} />
        </Switch>
      </Suspense>
    </Frame>
  );
}
