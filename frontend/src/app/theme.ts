import { readCookie, savePreference } from "../api/cookies";

export type Theme = "system" | "light" | "dark";

/** The server reads this cookie too and writes `data-theme` into the page, so the first paint is right. */
const COOKIE = "theme";

export function savedTheme(): Theme {
  const saved = readCookie(COOKIE);
  return saved === "light" || saved === "dark" ? saved : "system";
}

export function applyTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
}

export function chooseTheme(theme: Theme): void {
  savePreference(COOKIE, theme);
  applyTheme(theme);
}
