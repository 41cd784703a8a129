import { afterEach, expect, test } from "vitest";
import { addChinese, loadLanguage, plural, t, tPhrase, type Said } from ".";
import { LosslessNumber, parseReply } from "../api/json";
import { formatDuration, formatNumber } from "./format";

afterEach(() => loadLanguage("en"));

test("a value is never read as a placeholder or a pattern", () => {
  expect(t("{a} and {b}", { a: "{b}", b: "$&" })).toBe("{b} and $&");
});

test("a server's sentence is translated with the phrases inside it, but not its values", async () => {
  await loadLanguage("zh-hans");
  const phrase = { text: "{what} by {name}", args: { what: { text: "Paused", args: {} }, name: "Admin" } };
  expect(tPhrase({ message: "Paused by Admin", phrase })).toBe("已暂停（Admin）");
});

test("a plug-in's Chinese is shown only in Chinese, and replaces none of ours", async () => {
  const words = { "Weigh a parcel": "称包裹", Paused: "停" };
  addChinese(words);
  expect(t("Weigh a parcel")).toBe("Weigh a parcel");
  await loadLanguage("zh-hans");
  addChinese(words);
  expect([t("Weigh a parcel"), t("Paused")]).toEqual(["称包裹", "已暂停"]);
});

test("a server's sentence may hold a number of any length", () => {
  const said = parseReply<Said>('{"message": "", "phrase": {"text": "up to {n}", "args": {"n": 9223372036854775807}}}');
  expect(tPhrase(said)).toBe("up to 9223372036854775807");
});

test("English has a singular, and Chinese has none", async () => {
  expect([1, 1200].map((count) => plural(count, "{count} item", "{count} items"))).toEqual(["1 item", "1,200 items"]);
  await loadLanguage("zh-hans");
  expect(plural(1, "{count} item", "{count} items")).toBe("1 项");
});

test.each([
  ["8200", "8,200"],
  ["-1234567.891234", "-1,234,567.891234"],
  ["7615917337495251231", "7615917337495251231"],
])("the number %s is shown as %s", (digits, shown) => {
  expect(formatNumber(new LosslessNumber(digits))).toBe(shown);
});

test.each([
  [12, "12 ms"],
  [1250, "1.2 s"],
  [59_999, "59.9 s"],
  [120_000, "2 min"],
  [7_440_000, "2 h 4 min"],
  [90_000_000, "1 d 1 h"],
])("%d ms is shown as %s", (ms, shown) => {
  expect(formatDuration(ms)).toBe(shown);
});
