/** A curl command as a web request's settings, with every secret taken out of them. */
import { isObject, parseJson, type Value, type ValueObject } from "../../api/json";
import { t } from "../../i18n";
import { escapeText } from "../formula/template";
import { CurlError, readCurl, splitAt, type CurlRequest, type Pairs } from "./request";

export interface NewCredential {
  kind: string;
  settings?: Record<string, string>;
  secrets: Record<string, string>;
}

export interface Pasted {
  config: ValueObject;
  origin: string;
  /** A node has one credential, so this is the first secret found. */
  credential?: NewCredential;
  /** What stands where that secret should be, such as `$API_KEY`. */
  standIn?: string;
  /** The names of the secrets that no credential takes. */
  dropped: string[];
  needsFile: boolean;
  ignored: string[];
}

const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD"];
const SECRET_WORD =
  /(^|_)(auth|authorization|cookie|secret|token|password|passwd|pwd|apikey|signature|sig|session)(_|$)/;
const SECRET_KEY = /(^|_)(api|access|app|private|license|subscription|functions|admin|master)_key(_|$)/;
const HARMLESS = /idempotency|page_token|next_token|continuation/;
const SET_AUTOMATICALLY =
  /^(host|content-length|transfer-encoding|connection|upgrade|expect|accept-encoding|te|priority|sec-.*)$/i;
/** Kept, these would have every run answered as that one request was, or with "not modified". */
const OF_ONE_REQUEST = /^(idempotency-key|if-none-match|if-modified-since)$/i;
/** How manuals write the place for a secret. */
const STAND_IN = /^(?:\w+ )?(\$[A-Z][A-Z_]+|\$\{\w+\}|%[A-Z_]+%|<[^<>]+>|\{\{[^{}]+\}\})$/;
const CHAT_WEBHOOK = /hooks\.slack\.com\/|\.webhook\.office\.com\/|\/open-apis\/bot\/v2\/hook\//;

/** Outside a body, a plain "key" is one too. */
function isSecret(name: string, inBody = false): boolean {
  const words = name
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .replace(/\W+/g, "_")
    .toLowerCase();
  const isKey = inBody ? SECRET_KEY.test(words) : /(^|_)key$|^appid$/.test(words);
  return (SECRET_WORD.test(words) || isKey) && !HARMLESS.test(words);
}

export function settingsFromCurl(command: string): Pasted {
  const request = readCurl(command);
  const { url, method = "GET" } = request;
  if (!METHODS.includes(method)) throw new CurlError(t("A web request cannot use the method {method}.", { method }));
  if (CHAT_WEBHOOK.test(url.href))
    throw new CurlError(t("This address is itself a secret. Use a Chat message node, which keeps it in a credential."));

  const headers = request.headers.filter(([name]) => !SET_AUTOMATICALLY.test(name) && !OF_ONE_REQUEST.test(name));
  const query = [...url.searchParams];
  const secretsIn = (pairs: Pairs) => pairs.filter(([name, value]) => value && isSecret(name));
  const open = (pairs: Pairs) => pairs.filter(([name]) => !isSecret(name));
  const [first, ...others] = [
    ...(request.user === undefined ? [] : [{ name: "--user", credential: basic(request.user) }]),
    ...secretsIn(headers).map(([name, value]) => ({ name, credential: inHeader(name, value) })),
    ...secretsIn(query).map(([name, key]) => ({
      name,
      credential: { kind: "query", settings: { parameter: name }, secrets: { key } },
    })),
  ].toSorted((one, other) => Number(/^cookie$/i.test(one.name)) - Number(/^cookie$/i.test(other.name)));

  const standIn = Object.values(first?.credential.secrets ?? {}).flatMap((secret) => STAND_IN.exec(secret)?.[1] ?? []);
  const dropped = others.map(({ name }) => name);
  const { body, send_as } = bodyOf(request);
  // The node writes a form's type itself, with the boundary between its parts.
  const kept = open(headers).filter(([name]) => !(/^content-type$/i.test(name) && send_as === "multipart"));
  const config = {
    method,
    url: escapeText(url.origin + url.pathname),
    query: asText(record(open(query))),
    headers: asText(record(kept)),
    body: body === undefined ? undefined : asText(withoutSecrets(body, dropped)),
    send_as,
    reply: request.download ? "file" : undefined,
  };
  return {
    config: Object.fromEntries(Object.entries(config).filter(([, value]) => value !== undefined)) as ValueObject,
    origin: url.origin,
    credential: first?.credential,
    standIn: standIn[0],
    dropped,
    needsFile: request.upload || request.parts.some(([, value]) => isFile(value)),
    ignored: request.ignored,
  };
}

function basic(pair: string): NewCredential {
  const [username, password] = splitAt(pair, ":");
  return { kind: "basic", secrets: { username, password } };
}

function inHeader(header: string, key: string): NewCredential {
  const token = /^authorization$/i.test(header) && /^bearer +(.+)/i.exec(key)?.[1];
  return token ? { kind: "bearer", secrets: { token } } : { kind: "header", settings: { header }, secrets: { key } };
}

const isFile = (part: string) => /^[@<]/.test(part);

function bodyOf({ data, parts, upload, headers }: CurlRequest): { body?: Value; send_as?: string } {
  if (upload) return { send_as: "file" };
  if (parts.length)
    return { body: record(parts.map(([name, value]) => [name, isFile(value) ? "" : value])), send_as: "multipart" };
  if (data === undefined) return {};
  const type = headers.findLast(([name]) => /^content-type$/i.test(name))?.[1] ?? "";
  if (/json/i.test(type) || (!type && /^\s*[{[]/.test(data))) {
    try {
      return { body: parseJson(data) };
    } catch {
      throw new CurlError(t("The body is not valid JSON."));
    }
  }
  const isForm = !type || /x-www-form-urlencoded/i.test(type);
  return isForm ? { body: record([...new URLSearchParams(data)]), send_as: "form" } : { body: data };
}

/** A name that is repeated gets a list. */
function record(pairs: Pairs): ValueObject | undefined {
  const lists = new Map<string, string[]>();
  for (const [name, value] of pairs) lists.set(name, [...(lists.get(name) ?? []), value]);
  const entries = [...lists].map(([name, values]) => [name, values.length > 1 ? values : values[0]!] as const);
  return entries.length ? Object.fromEntries(entries) : undefined;
}

function withoutSecrets(value: Value, dropped: string[]): Value {
  if (Array.isArray(value)) return value.map((item) => withoutSecrets(item, dropped));
  if (!isObject(value)) return value;
  const secret = Object.keys(value).filter((name) => isSecret(name, true) && typeof value[name] === "string");
  dropped.push(...secret);
  return mapValues(value, (inner, name) => (secret.includes(name) ? "" : withoutSecrets(inner, dropped)));
}

/** So that no `${…}` in it is taken for a formula. */
function asText(value: Value | undefined): Value | undefined {
  if (Array.isArray(value)) return value.map((item) => asText(item)!);
  if (isObject(value)) return mapValues(value, (inner) => asText(inner)!);
  return typeof value === "string" ? escapeText(value) : value;
}

function mapValues(object: ValueObject, change: (value: Value, name: string) => Value): ValueObject {
  return Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value, name)]));
}
