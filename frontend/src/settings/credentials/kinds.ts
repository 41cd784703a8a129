import { t } from "../../i18n";

export type Kind = "bearer" | "basic" | "header" | "query" | "oauth2";

export interface Credential {
  id: number;
  name: string;
  kind: Kind;
  hosts: string[];
  calls_per_second: number | null;
  updated_at: string;
  /** Only admins are given these. */
  settings?: Record<string, string>;
}

export interface Part {
  name: string;
  label: string;
  /** Kept encrypted, and never sent back. */
  secret?: boolean;
  /** A secret that may be seen while it is typed. */
  legible?: boolean;
  placeholder?: string;
  options?: { value: string; label: string }[];
}

const KEY: Part = { name: "key", label: t("Key"), secret: true };

export const KINDS: Record<Kind, { label: string; parts: Part[] }> = {
  bearer: { label: t("Bearer token"), parts: [{ name: "token", label: t("Token"), secret: true }] },
  basic: {
    label: t("User name and password"),
    parts: [
      { name: "username", label: t("User name"), secret: true, legible: true },
      { name: "password", label: t("Password"), secret: true },
    ],
  },
  header: {
    label: t("Key in a header"),
    parts: [{ name: "header", label: t("Header name"), placeholder: "X-API-Key" }, KEY],
  },
  query: {
    label: t("Key in the address"),
    parts: [{ name: "parameter", label: t("Parameter name"), placeholder: "api_key" }, KEY],
  },
  oauth2: {
    label: t("OAuth2 client credentials"),
    parts: [
      { name: "token_url", label: t("Token address"), placeholder: "https://id.example.com/token" },
      {
        name: "send_in",
        label: t("Send the client secret"),
        options: [
          { value: "header", label: t("In a header (most services)") },
          { value: "body", label: t("In the body") },
        ],
      },
      { name: "client_id", label: t("Client ID") },
      { name: "client_secret", label: t("Client secret"), secret: true },
      { name: "scope", label: t("Scope"), placeholder: t("Optional") },
      { name: "audience", label: t("Audience"), placeholder: t("Optional") },
    ],
  },
};
