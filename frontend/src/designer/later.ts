/** Code that the canvas is drawn without waiting for. */
import { lazy, useEffect } from "react";

const load = {
  sidePanel: () => import("./panels/SidePanel"),
  testDialog: () => import("./testing/TestDialog"),
  nodeTestDialog: () => import("./testing/NodeTestDialog"),
  pinDialog: () => import("./testing/PinDialog"),
  testRun: () => import("./testing/TestRun"),
  publishDialog: () => import("./PublishDialog"),
  conflictDialog: () => import("./saving/ConflictDialog"),
  flowAccess: () => import("../team/FlowAccess"),
  credentialDialog: () => import("../settings/credentials/CredentialDialog"),
  layout: () => import("../canvas/scene/layout"),
  pythonField: () => import("../fields/editor/PythonField"),
  sqlField: () => import("../fields/editor/SqlField"),
  pasteCurl: () => import("../fields/curl/PasteCurl"),
};

export const SidePanel = lazy(load.sidePanel);
export const TestDialog = lazy(load.testDialog);
export const NodeTestDialog = lazy(load.nodeTestDialog);
export const PinDialog = lazy(load.pinDialog);
export const TestRun = lazy(load.testRun);
export const PublishDialog = lazy(load.publishDialog);
export const ConflictDialog = lazy(load.conflictDialog);
export const FlowAccess = lazy(load.flowAccess);

const SETTLED_MS = 1000;

/** Fetches it all once the page has settled, so that editing goes on if the connection drops. */
export function usePrefetch(): void {
  useEffect(() => {
    const timer = setTimeout(() => Promise.allSettled(Object.values(load).map((one) => one())), SETTLED_MS);
    return () => clearTimeout(timer);
  }, []);
}
