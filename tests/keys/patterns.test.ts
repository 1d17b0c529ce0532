import { hash } from "node:crypto";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { drillInto, parentOf } from "#lib/keys/drill.ts";
import { PatternTree } from "#lib/keys/pattern-tree.ts";
import { sumOf } from "#lib/model/math.ts";
import { reportOf, seen } from "./support.ts";

const patternsOf = (names) => reportOf(names.map((name) => seen(name))).patterns;
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const wordOf = (index) =>
  hash("sha1", String(index))
    .slice(0, 7)
    .replace(/./g, (digit) => "ghjklmnpqrstuwxy"[Number.parseInt(digit, 16)]);

test.each([
  ["user:1042:profile", "user:*:profile"],
  ["session:9f3a6c0e5b7d4e21", "session:*"],
  ["550e8400-e29b-41d4-a716-446655440000", "*"],
  ["job:abcdefab-beef-41d4-face-446655440000:lock", "job:*:lock"],
  ["rank:{77}:daily", "rank:{*}:daily"],
  ["stats:2026-01-05:visits", "stats:*:visits"],
  ["limit:10.0.0.7", "limit:*"],
  ["login:ann.lee@example.com:tries", "login:*:tries"],
  ["user_42_cart", "user_*_cart"],
  ["api:v2:i18n:user42", "api:v2:i18n:user*"],
  ["page/12/comments", "page/*/comments"],
  ["token:q/Zx9kLm2Pw+ab/Tt0=:data", "token:*:data"],
  ["sess_V1StGXR8_Z5jdHi6B-myT", "sess_*"],
  ["UserProfileCache::getByUserId:7", "UserProfileCache::getByUserId:*"],
  ["ORDER:{01ARZ3NDEKTSV4RRFFQ69G5FAV}", "ORDER:{*}"],
  ["feed:cafe", "feed:cafe"],
  ["用户:1001:资料", "用户:*:资料"],
  [Buffer.from("bin:\x00:\xff/a", "latin1"), "bin:*"],
  [Buffer.from("\xac\xed\x00\x05t\x00\x07cart:12", "latin1"), "*cart:*"],
  ["", ""],
])("%s has the pattern %s", (name, pattern) => {
  expect(patternsOf([name])).toMatchObject([{ pattern, keys: 1 }]);
});

test("ids that look like words are folded once there are many, beside the words that are no ids", () => {
  for (const count of [100, 20_000]) {
    const names = many(count, (index) => [`user:${wordOf(index)}:cart`, `user:online:${index}`]).flat();
    expect(
      patternsOf(names)
        .map(({ pattern, keys }) => [pattern, keys])
        .sort(),
    ).toEqual([
      ["user:*:cart", count],
      ["user:online:*", count],
    ]);
  }
});

test("a prefix that first comes after a crowd still gets its own pattern", () => {
  const patterns = patternsOf([...many(5000, wordOf), ...many(5000, (index) => `late:${index}`)]);
  expect(patterns.find(({ pattern }) => pattern === "late:*").keys).toBeGreaterThan(4990);
});

test("endless patterns take bounded room, lose no key, and leave a heavy one its name", () => {
  const tree = new PatternTree();
  tree.add(seen("heavy:one", { bytes: 1e7 }));
  for (let index = 0; index < 100_000; index++) tree.add(seen([...wordOf(index)].join(":")));
  const rows = tree.list(Number.POSITIVE_INFINITY);
  expect(rows.length).toBeLessThan(30_000);
  expect(sumOf(rows, ({ keys }) => keys)).toBe(100_001);
  expect(rows[0]).toMatchObject({ pattern: "heavy:one", keys: 1 });
});

const anyName = fc.oneof(
  fc.uint8Array({ maxLength: 300, size: "max" }),
  fc.string({ unit: fc.constantFrom(..."aGg1/:_.@é"), maxLength: 300, size: "max" }),
);

test("patterns, and the groups at each level, add up to the whole", () => {
  return fc.assert(
    fc.property(fc.array(anyName, { maxLength: 40, size: "max" }), (names) => {
      const patterns = patternsOf(names);
      (function check(prefix, keys) {
        const groups = drillInto(patterns, prefix);
        expect(sumOf(groups, (group) => group.keys)).toBe(keys);
        for (const group of groups.filter((each) => each.patterns > 1)) {
          expect(parentOf(patterns, group.pattern)).toBe(prefix);
          check(group.pattern, group.keys);
        }
      })("", names.length);
    }),
  );
});
