import { readCookie, savePreference } from "../api/cookies";
import type { Language } from ".";

const COOKIE = "django_language";

/** Each language under its own name. */
export const LANGUAGES: Record<Language, string> = { en: "English", "zh-hans": "简体中文" };

export function preferredLanguage(): Language {
  const wanted = readCookie(COOKIE) ?? navigator.languages.find((tag) => /^(en|zh)\b/.test(tag));
  return wanted?.startsWith("zh") ? "zh-hans" : "en";
}

/** Loads the page again, so that no text anywhere has to watch for the change. */
export function chooseLanguage(chosen: Language): void {
  savePreference(COOKIE, chosen);
  location.reload();
}
