import * as fc from "fast-check";
import { expect, test } from "vitest";
import { compareReports } from "#lib/keys/compare.ts";
import { reportToCsv } from "#lib/keys/csv.ts";
import { forecast } from "#lib/keys/forecast.ts";
import { parseKeyName } from "#lib/keys/name.ts";
import { MAX_BIG_KEYS } from "#lib/keys/report.ts";
import { sumOf } from "#lib/model/math.ts";
import { printableKey } from "#lib/model/printable.ts";
import { reportOf, seen } from "./support.ts";

test("a key is big just past each limit", () => {
  const { bigKeys } = reportOf([
    seen("string at", { length: 10_240, bytes: 12_000 }),
    seen("string past", { length: 10_241, bytes: 12_000 }),
    seen("set at", { type: "set", length: 5000, bytes: 1024 ** 2 }),
    seen("set past", { type: "set", length: 5001, bytes: 20_000 }),
    seen("memory past", { type: "hash", length: 2, bytes: 1024 ** 2 + 1 }),
  ]);
  expect(bigKeys.map(({ key }) => key)).toEqual(["memory past", "set past", "string past"]);
});

test("every breakdown adds up, and the top keys are those that sorting gives", () => {
  const facts = fc.record({
    db: fc.nat(1),
    type: fc.constantFrom("string", "list"),
    bytes: fc.nat(2 ** 22),
    length: fc.nat(20_000),
  });
  return fc.assert(
    fc.property(fc.array(facts, { maxLength: 400, size: "max" }), (all) => {
      const report = reportOf(all.map((each, index) => seen(`k:${index}`, each)));
      for (const rows of [report.types, report.databases, report.histogram, report.patterns]) {
        expect([sumOf(rows, ({ keys }) => keys), sumOf(rows, ({ bytes }) => bytes)]).toEqual([
          all.length,
          sumOf(all, ({ bytes }) => bytes),
        ]);
      }
      for (const measure of ["bytes", "length"]) {
        const top = (keys) =>
          keys
            .filter(({ db, type }) => db === 1 && type === "list")
            .map((key) => key[measure])
            .sort((a, b) => b - a)
            .slice(0, 25);
        expect(top(report.topKeys)).toEqual(top(all));
      }
    }),
    { numRuns: 50 },
  );
});

test("lists stay bounded, while the counts stay whole", () => {
  const report = reportOf(
    Array.from({ length: 5000 }, (_, db) => seen(`${db}${"n".repeat(5000)}`, { db, bytes: 2e6 + db })),
  );
  expect([report.keys, report.big.keys, report.bigKeys.length]).toEqual([5000, 5000, MAX_BIG_KEYS]);
  expect(report.databases.length).toBeLessThan(600);
  expect(report.bigKeys[0]).toMatchObject({ db: 4999, isCut: true });
});

const big = (name, bytes) => seen(name, { bytes, length: bytes });

test("two reports give what is new, grown, shrunk and gone", () => {
  const before = reportOf([big("same", 5e4), big("grows", 100), big("shrinks", 9e4), big("goes", 3e4), seen("a:1")]);
  const after = reportOf([
    big("same", 5e4),
    big("grows", 8e4),
    big("shrinks", 5e4),
    big("comes", 2e4),
    seen("a:1"),
    seen("a:2"),
  ]);
  const { keys, patterns, growth } = compareReports(before, after);
  expect(keys.map((row) => [(row.after ?? row.before).key, row.change, row.growth])).toEqual([
    ["grows", "grown", 79_900],
    ["shrinks", "shrunk", -40_000],
    ["goes", "gone", -30_000],
    ["comes", "new", 20_000],
  ]);
  expect(patterns.at(-1)).toMatchObject({ change: "grown", after: { pattern: "a:*", keys: 2 } });
  expect(growth).toEqual({ keys: 1, bytes: 30_000 });
});

test("a key that only fell off a full list is not called gone", () => {
  const keys = Array.from({ length: MAX_BIG_KEYS }, (_, index) => big(`k:${index}`, 2e4 + index));
  expect(compareReports(reportOf(keys), reportOf([...keys, big("top", 1e6)])).keys.map(({ change }) => change)).toEqual(
    ["new"],
  );
});

test("no name starts a formula or breaks a row in CSV", () => {
  const report = reportOf([big("=cmd|a,\nb", 2e4)]);
  expect(reportToCsv(report, "keys").split("\n")[1]).toBe(
    `0,"'=cmd|a,\\x0ab",string,raw,20000,20000,,true,PWNtZHxhLApi`,
  );
  expect(reportToCsv(report, "patterns").split("\n")[1]).toMatch(/^'=cmd/);
});

test("a printed name reads back as its bytes", () => {
  const name = fc.oneof(
    fc.uint8Array(),
    fc.string({ unit: fc.constantFrom(...'\\x41"é\n\u202e😀') }).map((text) => new TextEncoder().encode(text)),
  );
  return fc.assert(fc.property(name, (bytes) => void expect(parseKeyName(printableKey(bytes))).toEqual(bytes)));
});

const readings = (values) => values.map((value, index) => ({ at: 5000 * index, value }));

test("steady growth is forecast to cross where its line does", () => {
  return fc.assert(
    fc.property(
      fc.nat(1e6),
      fc.integer({ min: 1, max: 1e4 }),
      fc.integer({ min: 6, max: 360 }),
      (start, step, count) => {
        const line = readings(Array.from({ length: count }, (_, index) => start + step * index));
        expect(forecast(line, start + step * (count + 99)).crossesAt).toBe(5000 * (count + 99));
      },
    ),
  );
});

test.each([
  ["flat", Array(20).fill(7)],
  ["one jump", [0, 0, 0, 900, 900, 900]],
  ["a sawtooth", Array.from({ length: 40 }, (_, index) => index % 4)],
  [
    "growth that has turned",
    [...Array.from({ length: 300 }, (_, index) => index), ...Array.from({ length: 12 }, (_, index) => 299 - index)],
  ],
  ["too few readings", [1, 2, 3]],
])("%s gives no forecast", (_, values) => {
  expect(forecast(readings(values), 1000).crossesAt).toBeNull();
});
