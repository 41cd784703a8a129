import { t, tPhrase, type Said } from "../i18n";
import { readCookie } from "./cookies";
import { parseReply, stringifyJson } from "./json";
import { loggedInAgain } from "./login";
import { currentUser, isSignedIn, type Me } from "./me";

export { can, currentUser as useMe, type Ability, type Me, type Role } from "./me";

const API_ROOT = "/api/v1/";

/** One page of a list. `next` can be given to `api.get` as it is. */
export interface Paged<T> {
  results: T[];
  next: string | null;
}

export type ErrorBody = Said & { code: string } & Record<string, unknown>;

/** `message` is in the user's language. `status` is 0 when the server could not be reached. */
export class ApiError extends Error {
  readonly code: string;

  constructor(
    readonly status: number,
    readonly body: ErrorBody,
  ) {
    super(tPhrase(body));
    this.code = body.code;
  }
}

export function csrfToken(): string {
  return readCookie("csrftoken") ?? "";
}

/** Only the path of a whole URL is used: behind a proxy, the server may not know its public address. */
function address(path: string): string {
  const { pathname, search } = new URL(path, location.origin + API_ROOT);
  return pathname + search;
}

async function send(method: string, path: string, body: unknown, headers?: object): Promise<[Response, string]> {
  const isForm = body instanceof FormData;
  const request = {
    method,
    headers: {
      Accept: "application/json",
      "X-CSRFToken": csrfToken(),
      ...headers,
      ...(!isForm && { "Content-Type": "application/json" }),
    },
    body: isForm || body === undefined ? body : stringifyJson(body),
  };
  try {
    const response = await fetch(address(path), request);
    return [response, await response.text()];
  } catch {
    const message = t("The server cannot be reached. Check your connection and try again.");
    throw new ApiError(0, { code: "offline", message });
  }
}

async function call<T>(method: string, path: string, body?: unknown, headers?: object): Promise<T> {
  const member = isSignedIn() && { "X-Member": String(currentUser().id) };
  const [response, text] = await send(method, path, body, { ...member, ...headers });
  if (response.ok) return (text ? parseReply<T>(text) : undefined) as T;
  if (response.status === 401 && isSignedIn()) {
    await loggedInAgain();
    return call(method, path, body, headers);
  }
  if (response.headers.get("Content-Type")?.includes("json")) throw new ApiError(response.status, parseReply(text));
  const message = t("The server answered with error {status}. Try again in a moment.", { status: response.status });
  throw new ApiError(response.status, { code: "server_error", message });
}

/** Whose the browser's session is now, if anyone's. With `slug`, it is first switched to that workspace. */
export async function sessionHolder(slug?: string): Promise<Me | null> {
  const [response, text] = await (slug ? send("POST", "me/workspace/", { slug }) : send("GET", "me/", undefined));
  return response.ok ? parseReply<Me>(text) : null;
}

/** Paths are relative to /api/v1/. */
export const api = {
  get: <T>(path: string) => call<T>("GET", path),
  post: <T>(path: string, body: unknown = {}, headers?: Record<string, string>) => call<T>("POST", path, body, headers),
  put: <T>(path: string, body: unknown) => call<T>("PUT", path, body),
  patch: <T>(path: string, body: unknown) => call<T>("PATCH", path, body),
  delete: <T = void>(path: string, body?: unknown) => call<T>("DELETE", path, body),
};

/** Every row of a list, through all its pages. */
export async function getAll<T>(path: string): Promise<T[]> {
  const { results, next } = await api.get<Paged<T>>(
    /[?&]limit=/.test(path) ? path : `${path}${path.includes("?") ? "&" : "?"}limit=1000`,
  );
  return next ? [...results, ...(await getAll<T>(next))] : results;
}
