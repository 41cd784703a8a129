import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { Tooltip } from "radix-ui";
import { useEffect } from "react";
import { useLocation } from "wouter";
import { ApiError } from "../api/client";
import { language } from "../i18n";
import { lazyPage } from "../kit/lazyPage";
import { Toasts } from "../kit/toast";
import { ErrorBoundary } from "./ErrorBoundary";
import { LoginLapse } from "./LoginLapse";
import { Routes } from "./Routes";

const FormPage = lazyPage(() => import("../triggers/FormPage"));

const isRefusal = (error: Error) => error instanceof ApiError && error.status >= 400 && error.status < 500;

const queryClient = new QueryClient({
  defaultOptions: {
    // "always": the server is often on this very machine, whatever the browser thinks of the network.
    queries: {
      networkMode: "always",
      refetchOnReconnect: true,
      retry: (failures, error) => failures < 2 && !isRefusal(error),
    },
    mutations: { networkMode: "always" },
  },
});

export function App() {
  const [path] = useLocation();
  useEffect(() => {
    document.documentElement.lang = language();
  }, []);
  return (
    <QueryClientProvider client={queryClient}>
      <Tooltip.Provider delayDuration={400}>
        <ErrorBoundary resetKey={path}>{path.startsWith("/forms/") ? <FormPage /> : <Routes />}</ErrorBoundary>
        <Toasts />
        <LoginLapse />
      </Tooltip.Provider>
    </QueryClientProvider>
  );
}
