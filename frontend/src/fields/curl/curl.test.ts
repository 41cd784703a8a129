import fc from "fast-check";
import { expect, test } from "vitest";
import { stringifyJson } from "../../api/json";
import { CurlError } from "./request";
import { settingsFromCurl } from "./settings";
import { wordsOf } from "./words";

const SEEDED = { seed: 7, numRuns: 300 };
const configOf = (command: string) => settingsFromCurl(command).config;

test("a command as a browser copies it", () => {
  const command = String.raw`curl 'https://shop.example/orders?tag=a%20b&tag=c#top' \
    -H 'accept-encoding: br' -H 'content-type: application/json' \
    --data-raw $'{"id":7615917337495251231,"name":"O\'Brien \u674e","note":"${"${kept}"}"}' --compressed | jq .`;
  const { body, ...config } = configOf(command);
  expect(stringifyJson(body)).toBe('{"id":7615917337495251231,"name":"O\'Brien 李","note":"$${kept}"}');
  expect(config).toEqual({
    method: "POST",
    url: "https://shop.example/orders",
    query: { tag: ["a b", "c"] },
    headers: { "content-type": "application/json" },
  });
});

test.each([
  String.raw`curl 'https://a.example/?f\[a\]=1' -H 'if-none-match: W/"1"' --data-raw $'{"a":"Hi\u0021 5%x ^",\n"b":1}'`,
  String.raw`curl 'https://a.example/?f[a]=1' --globoff -X POST -H 'TE: trailers' --data-raw $'{"a":"Hi\041 5%x ^","b":1}'`,
  String.raw`curl ^"https://a.example/?f^\^[a^\^]=1^" ^
    --data-raw ^"^{^\^"a^\^":^\^"Hi^! 5^%^x ^^^\^",^

^\^"b^\^":1^}^"`.replaceAll("\n", "\r\n"),
  String.raw`curl --location "https://a.example/?f[a]=1" ^
--data "{^
  \"a\": \"Hi! 5%x ^\", \"b\": 1}"`,
  `curl.exe 'https://a.example/?f[a]=1' \`\n -H 'Idempotency-Key: 7' \`\n -d '{"a":"Hi! 5%x ^","b":1}'`,
])("one request, as another program copies it: %s", (command) => {
  const body = { a: "Hi! 5%x ^", b: 1 };
  expect(configOf(command)).toEqual({ method: "POST", url: "https://a.example/", query: { "f[a]": "1" }, body });
});

test.each(["$API_KEY", "<your token>", "{{token}}"])("%s is not taken for a secret", (standIn) => {
  expect(settingsFromCurl(`curl a.example -H "Authorization: Bearer ${standIn}"`).standIn).toBe(standIn);
});

test.each([
  [String.raw`--form 'title="A \"B\""' --form 'scan=@"/a.pdf"'`, { body: { title: 'A "B"', scan: "" } }],
  ["-sSXPUT -d a=1 --data-urlencode 'b=x&y'", { method: "PUT", send_as: "form", body: { a: "1", b: "x&y" } }],
  ["-G -d page_token=2", { method: "GET", query: { page_token: "2" } }],
  ["-F scan=@a.pdf -F title=Hi", { method: "POST", send_as: "multipart", body: { scan: "", title: "Hi" } }],
  ["--data-binary @a.pdf", { method: "POST", send_as: "file" }],
  ["-H 'Content-Type: text/xml' -d '<a/>'", { method: "POST", body: "<a/>" }],
  ["-LO", { method: "GET", reply: "file" }],
])("curl %s", (options, config) => {
  expect(configOf(`curl shop.example/a ${options}`)).toMatchObject({ url: "https://shop.example/a", ...config });
});

test.each([
  ["https://a.example -H 'authorization: Bearer SECRET'", "bearer", []],
  ["https://a.example -u ann:SECRET", "basic", []],
  ["https://ann:SECRET@a.example", "basic", []],
  ["https://a.example -b id=SECRET -H 'X-Shop-Access-Token: SECRET'", "header", ["Cookie"]],
  ["'https://a.example?apiKey=SECRET' -d client_secret=SECRET", "query", ["client_secret"]],
  [`https://a.example --json '[{"login": {"password": "SECRET"}, "key": "A-1"}]'`, undefined, ["password"]],
])("the secret of curl %s stays out of the flow", (options, kind, dropped) => {
  const pasted = settingsFromCurl(`curl ${options}`);
  expect(stringifyJson(pasted.config)).not.toContain("SECRET");
  expect([pasted.credential?.kind, pasted.dropped]).toEqual([kind, dropped]);
});

test.each([
  "wget https://a.example",
  "curl 'https://a.example",
  "curl ftp://a.example",
  "curl https://a.example --json '{'",
  "curl https://a.example --unheard-of SECRET",
  "curl https://hooks.slack.com/services/T/B/SECRET",
])("%s is refused", (command) => {
  expect(() => settingsFromCurl(command)).toThrow(CurlError);
});

test("any words survive being quoted", () => {
  const quoted = (word: string) => `'${word.replaceAll("'", String.raw`'\''`)}'`;
  fc.assert(
    fc.property(fc.array(fc.string()), (words) => {
      expect(wordsOf(words.map(quoted).join(" \\\n "))).toEqual(words);
    }),
    SEEDED,
  );
});

test("any command is read, or refused in words", () => {
  const word = fc.oneof(fc.constantFrom("-d", "-H", "-F", "-u", "-G", "--json", "--data-urlencode", "-"), fc.string());
  fc.assert(
    fc.property(fc.array(word), (words) => {
      try {
        expect(configOf(`curl https://a.example ${words.join(" ")}`).url).toBe("https://a.example/");
      } catch (error) {
        expect(error).toBeInstanceOf(CurlError);
      }
    }),
    SEEDED,
  );
});
