import fc from "fast-check";
import { expect, test } from "vitest";
import { stringifyJson, type Value } from "../../api/json";
import { readList, readRecord, writePasted } from "./pasted";

test("rows from a spreadsheet keep long numbers and leading zeros", () => {
  const rows = readList("id\tzip\tpaid\tnote\r\n7615917337495251231\t00123\tTRUE\t=1+1\r\n2.5\t\tfalse\n");
  expect(stringifyJson(rows)).toBe(
    '[{"id":7615917337495251231,"zip":"00123","paid":true,"note":"=1+1"},{"id":2.5,"zip":"","paid":false,"note":""}]',
  );
});

test("a cell that a spreadsheet quoted for its line break stays one cell", () => {
  expect(readList('to\tnote\n"1 High St\nOslo"\t"5"" nails"\n')).toEqual([{ to: "1 High St\nOslo", note: '5" nails' }]);
});

test("a record takes either colon, and keeps those in its values", () => {
  expect(readRecord("城市：上海\nat: 09:30")).toEqual({ 城市: "上海", at: "09:30" });
});

test("what cannot be read is named", () => {
  expect(() => readRecord("city Oslo")).toThrow("“city Oslo” needs a name and a value");
  expect(() => readList("a\tb\n1\t2\t3")).toThrow("Row 2 has more cells");
  expect(() => readList("a\ta \n1\t2")).toThrow("“a” is there twice");
  expect(() => readRecord("a: 1\na: 2")).toThrow("“a” is there twice");
  expect(() => readList("[1,")).toThrow("cannot be read as JSON");
});

test("any list or record reads back as it was written", () => {
  const cell = fc.oneof(fc.string(), fc.integer(), fc.boolean(), fc.constantFrom(null, "12", "a\tb", "[x]", " "));
  const record = fc.dictionary(fc.string(), fc.oneof(cell, fc.array(cell)));
  fc.assert(
    fc.property(fc.oneof(fc.array(cell), fc.array(record), record), (value: Value) => {
      const read = Array.isArray(value) ? readList : readRecord;
      expect(stringifyJson(read(writePasted(value)))).toBe(stringifyJson(value));
    }),
    { seed: 2027 },
  );
});
