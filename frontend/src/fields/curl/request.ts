/** The request that a curl command would make. */
import { t } from "../../i18n";
import { wordsOf } from "./words";

export type Pairs = [name: string, value: string][];

export interface CurlRequest {
  method?: string;
  url: URL;
  headers: Pairs;
  data?: string;
  parts: Pairs;
  user?: string;
  upload: boolean;
  download: boolean;
  /** Options that a web request node has no setting for. */
  ignored: string[];
}

export class CurlError extends Error {}

/** Each entry is an option's names, the long one first. */
const named = (text: string) =>
  new Map(text.split(/,\s*/).flatMap((names) => names.split(" ").map((name) => [name, names.split(" ")[0]!])));

const WITH_VALUE = named(`--request -X, --header -H, --data -d --data-ascii --data-binary, --data-raw, --data-urlencode,
  --json, --form -F, --form-string, --user -u, --url, --cookie -b, --user-agent -A, --referer -e, --oauth2-bearer,
  --output -o, --upload-file -T, --max-time -m, --connect-timeout, --retry, --proxy -x, --proxy-user -U, --cert -E,
  --key, --cacert, --write-out -w, --cookie-jar -c, --resolve, --dump-header -D, --max-redirs, --aws-sigv4`);
const SWITCHES = named(`--get -G, --head -I, --remote-name -O, --insecure -k, --digest, --ntlm`);
const OF_NO_ACCOUNT = named(`--location -L, --silent -s, --show-error -S, --include -i, --verbose -v, --compressed,
  --fail -f, --fail-with-body, --globoff -g, --no-buffer -N, --http1.1, --http2, --remote-header-name -J, --basic,
  --no-progress-meter, --progress-bar -#, --path-as-is, --ssl-no-revoke`);

function* optionsOf(words: string[]): Generator<[name: string, value: string]> {
  const left = words.toReversed();
  for (let word; (word = left.pop()) !== undefined;) {
    if (!word.startsWith("-")) {
      yield ["--url", word];
      continue;
    }
    const [name, rest] = word.startsWith("--") ? word.split(/=(.*)/s) : [word.slice(0, 2), word.slice(2)];
    const option = WITH_VALUE.get(name!) ?? SWITCHES.get(name!);
    if (WITH_VALUE.has(name!)) yield [option!, rest || (left.pop() ?? "")];
    else if (option) yield [option, ""];
    else if (!OF_NO_ACCOUNT.has(name!)) throw new CurlError(t("The option {name} is not known here.", { name: name! }));
    if (rest && !WITH_VALUE.has(name!)) left.push(`-${rest}`);
  }
}

export function splitAt(text: string, mark: string): [string, string] {
  const at = text.indexOf(mark);
  return at < 0 ? [text, ""] : [text.slice(0, at), text.slice(at + 1)];
}

export function readCurl(command: string): CurlRequest {
  if (/Invoke-(WebRequest|RestMethod) /.test(command) && !/^\s*curl/.test(command))
    throw new CurlError(t("This is written for PowerShell. Copy it as “cURL” instead."));
  const words = wordsOf(command.replace(/^\s*\$\s/, ""));
  if (!words) throw new CurlError(t("A quotation mark is not closed. Part of the command may be missing."));
  if (!/^curl(\.exe)?$/.test(words[0] ?? "")) throw new CurlError(t("It should begin with curl."));

  const options = [...optionsOf(words.slice(1))];
  const used = new Set<string>();
  const all = (...names: string[]) => {
    names.forEach((name) => used.add(name));
    return options.filter(([name]) => names.includes(name));
  };
  const last = (...names: string[]) => all(...names).at(-1)?.[1];
  const has = (...names: string[]) => all(...names).length > 0;

  const url = addressIn(all("--url"));
  const fields = all("--data", "--data-raw", "--data-urlencode", "--json");
  const isFromFile = ([name, value]: Pairs[0]) => ["--data", "--json"].includes(name) && value.startsWith("@");
  let data = fields.length && !fields.some(isFromFile) ? fields.map(encoded).join("&") : undefined;
  if (has("--get") && data) [url.search, data] = [[url.search, data].filter(Boolean).join("&"), undefined];
  const parts = all("--form", "--form-string").map(formPart);
  const upload = has("--upload-file") || fields.some(isFromFile);
  const implied = has("--upload-file") ? "PUT" : data !== undefined || parts.length || upload ? "POST" : undefined;
  const method = last("--request")?.toUpperCase() ?? (has("--head") ? "HEAD" : implied);

  const byOption: Record<string, (value: string) => string> = {
    "--header": (line) => line,
    "--cookie": (value) => `Cookie: ${value}`,
    "--user-agent": (value) => `User-Agent: ${value}`,
    "--referer": (value) => `Referer: ${value}`,
    "--oauth2-bearer": (value) => `Authorization: Bearer ${value}`,
  };
  const headers = all(...Object.keys(byOption))
    .map(([name, value]) => splitAt(byOption[name]!(value), ":").map((part) => part.trim()) as Pairs[0])
    .filter(([, value]) => value);
  if (has("--json") && !headers.some(([name]) => /^content-type$/i.test(name)))
    headers.push(["Content-Type", "application/json"]);

  const user = last("--user") ?? (url.username ? `${unescaped(url.username)}:${unescaped(url.password)}` : undefined);
  url.username = url.password = url.hash = "";
  const download = has("--output", "--remote-name");
  const ignored = [...new Set(options.map(([name]) => name))].filter((name) => !used.has(name));
  return { method, url, headers, data, parts, user, upload, download, ignored };
}

function addressIn(given: Pairs): URL {
  // Browsers put a backslash before each bracket, which curl would take for a range.
  const text = (given[0]?.[1] ?? "").replace(/\\([[\]{}])/g, "$1");
  const whole = text.includes("://") ? text : `https://${text}`;
  if (given.length !== 1 || !/^https?:/i.test(whole) || !URL.canParse(whole))
    throw new CurlError(t("The command needs exactly one web address."));
  return new URL(whole);
}

/** Postman puts a value in quotes, which curl takes off. */
function formPart([option, part]: Pairs[0]): Pairs[0] {
  const [name, value] = splitAt(part, "=");
  const quoted = option === "--form" ? /^"((?:[^"\\]|\\.)*)"(?:;.*)?$/s.exec(value)?.[1] : undefined;
  return [name, quoted?.replace(/\\(["\\])/g, "$1") ?? value];
}

function encoded([option, text]: Pairs[0]): string {
  if (option !== "--data-urlencode") return text;
  const [name, value] = text.includes("=") ? splitAt(text, "=") : ["", text];
  return (name && `${name}=`) + encodeURIComponent(value.toWellFormed());
}

const unescaped = (text: string) => new URLSearchParams(`text=${text.replaceAll("+", "%2B")}`).get("text")!;
