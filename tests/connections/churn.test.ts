import * as fc from "fast-check";
import { uniformFloat32 } from "pure-rand/distribution/uniformFloat32";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { expect, test } from "vitest";
import { estimateChurn } from "#lib/connections/churn.ts";
import { identityOf } from "#lib/connections/identity.ts";
import { labelFinder } from "#lib/connections/labels.ts";
import { canonicalRange } from "#lib/model/label.ts";
import { sumOf } from "#lib/model/math.ts";

const [GAP_MS, RECHECK_MS] = [2, 0.12];

const host = (gone, stayed) => {
  const seen = gone + stayed;
  return {
    seen,
    opened: seen,
    rechecked: seen,
    gone,
    gapMs: seen * GAP_MS,
    recheckMs: seen * RECHECK_MS,
    identities: new Map(),
  };
};

/** What looks at a fixed pace would see of `count` connections that open at random. */
function traced(count, lifetimeMs, random) {
  // How long each is still open after the first look that follows its start.
  const left = Array.from({ length: count }, () => lifetimeMs() - random() * GAP_MS).filter((ms) => ms > 0);
  const gone = left.filter((ms) => ms < RECHECK_MS).length;
  return host(gone, left.length - gone);
}

const estimate = (opened, hosts) =>
  estimateChurn([{ at: 0, seconds: 10, blindSeconds: 0, opened, hosts: new Map(Object.entries(hosts)), counts: [] }]);
const sharesOf = ({ sources }) => Object.fromEntries(sources.map(({ host, share }) => [host, Math.round(share * 100)]));

test("shares sum to 1, rates to the server's own, and the largest comes first", async () => {
  const hosts = fc.dictionary(
    fc.ipV4(),
    fc.tuple(fc.nat(500), fc.integer({ min: 1, max: 500 })).map((counts) => host(...counts)),
  );
  await fc.assert(
    fc.property(fc.integer({ min: 1, max: 100_000 }), hosts, (opened, seen) => {
      const { sources } = estimate(opened, seen);
      expect(sumOf(sources, ({ share }) => share)).toBeCloseTo(1);
      expect(sumOf(sources, ({ perSecond }) => perSecond)).toBeCloseTo(opened / 10);
      expect(sources).toEqual(sources.toSorted((a, b) => b.share - a.share));
    }),
  );
});

test("a host without a pool gets its share, however briefly a pool beside it holds its connections", async () => {
  const count = fc.integer({ min: 3000, max: 20_000 });
  const meanMs = (min, max) => fc.double({ min, max, noNaN: true });
  await fc.assert(
    fc.property(fc.nat(), count, count, meanMs(0.08, 0.2), meanMs(1, 20), (seed, brief, pooled, briefMs, heldMs) => {
      const generator = xoroshiro128plus(seed);
      const random = () => uniformFloat32(generator);
      const hosts = {
        brief: traced(brief, () => briefMs * (0.5 + random()), random),
        pooled: traced(pooled, () => 0.1 - heldMs * Math.log(1 - random()), random),
      };
      const shares = sharesOf(estimate(brief + pooled, hosts));
      expect(Math.abs(shares.brief - (100 * brief) / (brief + pooled))).toBeLessThan(8);
    }),
    { numRuns: 60 },
  );
});

test("the unseen are nobody's when no one seen could account for them", () => {
  expect(sharesOf(estimate(5000, { pooled: host(2, 498) }))).toEqual({ null: 90, pooled: 10 });
  expect(sharesOf(estimate(5000, { pooled: host(10, 490) })).pooled).toBeLessThan(15);
});

test.for([
  ["10.4.1.7/16", "10.4.0.0/16"],
  [" 10.4.1.7/32 ", "10.4.1.7"],
  ["FD00:0:0::1/64", "fd00::/64"],
  ["::ffff:10.0.0.1", "10.0.0.1"],
  ["10.4", null],
  ["10.4.0.0/33", null],
  ["cache.internal", null],
])("the range %j is %j", ([text, range]) => {
  expect(canonicalRange(text)).toBe(range);
});

test("the narrowest label holds", () => {
  const labelOf = labelFinder(["10.0.0.0/8", "10.4.0.0/16", "10.4.0.9", "fd00::/64"].map((range) => ({ range })));
  const hosts = ["10.9.0.1", "10.4.0.1", "10.4.0.9", "fd00::5", "11.0.0.1", "/tmp/redis.sock"];
  expect(hosts.map((address) => labelOf(address)?.range)).toEqual([
    "10.0.0.0/8",
    "10.4.0.0/16",
    "10.4.0.9",
    "fd00::/64",
    undefined,
    undefined,
  ]);
});

test("copies of one application have one identity", () => {
  const names = ["checkout-7d9f8c6b5-x2k4p", "checkout-5c4b8d-q9z1m", "checkout-12"];
  expect(new Set(names.map((name) => identityOf({ name, user: "default", library: "" }).name))).toEqual(
    new Set(["checkout-*"]),
  );
});
