import { globSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { sumOf } from "#lib/model/math.ts";
import { CORPUS, parse } from "./support.ts";

// RDB_CORPUS names another directory of dumps, each with its .expected.json.
const files = globSync(join(process.env.RDB_CORPUS ?? CORPUS, "*.rdb"));

const byName = (keys, pick) => Object.fromEntries(keys.map((key) => [`${key.db} ${key.keyBase64}`, pick(key)]));

describe.each(files.map((file) => [basename(file), file]))("%s", (_, file) => {
  const bytes = readFileSync(file);
  const expected = JSON.parse(readFileSync(file.replace(/rdb$/, "expected.json"), "utf8"));
  const { keys, facts } = parse(bytes);

  test("has the keys that the server had", () => {
    const essentials = ({ type, length, expiresAtMs }) => ({ type, length, expiresAtMs });
    expect(byName(keys, essentials)).toEqual(byName(expected.keys, essentials));
    expect(keys).toHaveLength(expected.keys.length);
    expect(facts.version).toBe(expected.rdbVersion);
  });

  test("reads the same in pieces of any size", () => {
    for (const size of [1, 509, 4096]) expect(parse(bytes, size).keys).toEqual(keys);
  });

  if (!expected.allocator) return;

  test("has the server's encodings, and its memory within 5% in all and 10% for a large key", () => {
    expect(byName(keys, ({ encoding }) => encoding)).toEqual(byName(expected.keys, ({ encoding }) => encoding));
    const estimates = byName(keys, ({ bytes }) => bytes);
    const error = (some) =>
      Math.abs(
        sumOf(some, ({ db, keyBase64 }) => estimates[`${db} ${keyBase64}`]) / sumOf(some, (key) => key.memoryUsage) - 1,
      );
    expect(error(expected.keys)).toBeLessThan(0.05);
    for (const key of expected.keys.filter(({ memoryUsage }) => memoryUsage > 10_000))
      expect(error([key])).toBeLessThan(0.1);
  });
});
