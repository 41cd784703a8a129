const YEAR_IN_SECONDS = 365 * 86_400;

export function readCookie(name: string): string | undefined {
  const found = document.cookie.split("; ").find((cookie) => cookie.startsWith(`${name}=`));
  return found?.slice(name.length + 1);
}

/** Preferences are cookies so that the pages that the server draws, such as the login, follow them too. */
export function savePreference(name: string, value: string): void {
  document.cookie = `${name}=${value}; path=/; max-age=${YEAR_IN_SECONDS}; samesite=lax`;
}
