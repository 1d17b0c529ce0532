import type { Amount, Key, KeyReport } from "#lib/model/keys.ts";
import { identityOf } from "./name.ts";
import { listedKeys } from "./report.ts";

export const CHANGES = ["new", "grown", "shrunk", "gone"] as const;

export type Change<T> = {
  change: (typeof CHANGES)[number];
  before: T | null;
  after: T | null /** In memory. */;
  growth: number;
};

export type Comparison = {
  growth: Amount;
  keys: Change<Key>[];
  patterns: Change<Amount & { pattern: string }>[];
  caveats: string[];
};

/** `count` breaks a tie in memory, which moves in steps. */
function changesOf<T extends { bytes: number }>(
  pairs: [T | undefined, T | undefined][],
  count: (item: T) => number | null,
) {
  return pairs
    .flatMap(([before = null, after = null]): Change<T> | [] => {
      const growth = (after?.bytes ?? 0) - (before?.bytes ?? 0);
      if (!before || !after) return { change: before ? "gone" : "new", before, after, growth };
      const direction = growth || (count(after) ?? Number.NaN) - (count(before) ?? Number.NaN);
      return direction ? { change: direction > 0 ? "grown" : "shrunk", before, after, growth } : [];
    })
    .sort((a, b) => Math.abs(b.growth) - Math.abs(a.growth));
}

const byIdentity = (report: KeyReport) => new Map(listedKeys(report).map((key) => [identityOf(key), key]));

/** A report whose list is full says nothing of keys below the last one in it. */
const couldHide = ({ big, bigKeys }: KeyReport, key: Key | undefined) =>
  big.keys > bigKeys.length && (key?.bytes ?? 0) <= (bigKeys.at(-1)?.bytes ?? 0);

/** What changed among the big keys and the patterns. A report lists few small keys, so a key that is no longer big may show as gone. */
export function compareReports(before: KeyReport, after: KeyReport): Comparison {
  const [earlier, later] = [byIdentity(before), byIdentity(after)];
  const keyPairs = [...new Set([...before.bigKeys, ...after.bigKeys].map(identityOf))]
    .map((id): [Key | undefined, Key | undefined] => [earlier.get(id), later.get(id)])
    .filter(([was, is]) => (was || !couldHide(before, is)) && (is || !couldHide(after, was)));

  const byName = ({ patterns }: KeyReport) => new Map(patterns.map((row) => [row.pattern, row]));
  const [oldRows, newRows] = [byName(before), byName(after)];
  const names = [...new Set([...oldRows.keys(), ...newRows.keys()])];

  const caveats = [
    !(before.isComplete && after.isComplete) &&
      "A scan stopped part way, so keys that it did not reach show as new or gone.",
    before.source.kind !== after.source.kind &&
      "A dump's memory is estimated and a scan's is measured, so small changes mean little.",
    JSON.stringify(before.limits) !== JSON.stringify(after.limits) &&
      "The two reports have different limits for a big key.",
  ].filter((caveat) => caveat !== false);

  return {
    growth: { keys: after.keys - before.keys, bytes: after.bytes - before.bytes },
    keys: changesOf(keyPairs, ({ length }) => length),
    patterns: changesOf(
      names.map((name) => [oldRows.get(name), newRows.get(name)]),
      ({ keys }) => keys,
    ),
    caveats,
  };
}
