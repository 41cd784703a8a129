import { lazy, Suspense } from "react";
import { Redirect, Route, Switch } from "wouter";
import { Loading } from "../kit/states";
import { Frame } from "./Frame";
import { NotFoundPage } from "./plainPages";

// Each page is loaded when it is first opened.
const RunPage = lazy(() => import("../runs/RunPage"));
const RunsPage = lazy(() => import("../runs/RunsPage"));

/** The pages of one flow fill the window and bring their own `FlowFrame`. */
export function Routes() {
  return (
    <Suspense
      fallback={
        <Frame>
          <Loading />
        </Frame>
      }
    >
      <Switch>
        <Route path="/runs" component={RunsPage} />
        <Route path="/runs/:id" component={RunPage} />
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
            <Redirect to="/flows" replace />
          </Route>
          <Route component={NotFoundPage} />
        </Switch>
      </Suspense>
    </Frame>
  );
}
