import type { Amount, BigLimits, KeyReport, KeySource, SeenKey } from "#lib/model/keys.ts";
import { sumOf } from "#lib/model/math.ts";
import { isBig } from "./big.ts";
import { toKey } from "./name.ts";
import { type Branch, PatternTree } from "./pattern-tree.ts";
import { TopKeys, withoutRepeats } from "./top-keys.ts";

export const MAX_BIG_KEYS = 1000;
const MAX_TOP_KEYS = 25;
const MAX_PATTERNS = 1000;

/** Pairs of a database and a type. Any further ones share one total and one ranking. */
const MAX_GROUPS = 512;
const OTHER = { db: -1, type: "other" };

/** The keys of one type in one database. */
class Group {
  keys = 0;
  bytes = 0;
  guessedKeys = 0;
  readonly largest = new TopKeys(MAX_TOP_KEYS, "bytes");
  readonly longest = new TopKeys(MAX_TOP_KEYS, "length");
  readonly db: number;
  readonly type: string;

  constructor({ db, type }: { db: number; type: string }) {
    this.db = db;
    this.type = type;
  }
}

const amountOf = (parts: Amount[]): Amount => ({
  keys: sumOf(parts, ({ keys }) => keys),
  bytes: sumOf(parts, ({ bytes }) => bytes),
});

export const largestFirst = (a: { bytes: number }, b: { bytes: number }) => b.bytes - a.bytes;

/** Every key that a report names, largest first. */
export const listedKeys = ({ bigKeys, topKeys }: KeyReport) =>
  withoutRepeats([...bigKeys, ...topKeys]).sort(largestFirst);

/** The power of two at or below `bytes`. */
export const sizeClassOf = (bytes: number) =>
  bytes < 2 ** 31 ? 31 - Math.clz32(bytes | 1) : Math.floor(Math.log2(bytes));

/** Turns any number of keys into a report, in bounded memory. */
export class ReportBuilder {
  readonly limits: BigLimits;
  readonly patterns = new PatternTree();
  readonly #groups: Group[] = [];
  readonly #other = new Group(OTHER);
  readonly #big: Amount = { keys: 0, bytes: 0 };
  readonly #bigKeys = new TopKeys(MAX_BIG_KEYS, "bytes");
  readonly #histogram = Array.from({ length: 64 }, (_, power) => ({ from: 2 ** power, keys: 0, bytes: 0 }));

  constructor(limits: BigLimits) {
    this.limits = limits;
  }

  add(seen: SeenKey, branch?: Branch): void {
    const { bytes, length } = seen;
    const group = this.#groupOf(seen.db, seen.type);
    group.keys++;
    group.bytes += bytes;
    const bin = this.#histogram[Math.min(63, sizeClassOf(bytes))] as Amount;
    bin.keys++;
    bin.bytes += bytes;
    this.patterns.add(seen, branch);
    if (seen.isGuess) {
      group.guessedKeys++;
      return;
    }

    const big = isBig(seen, this.limits);
    if (big) {
      this.#big.keys++;
      this.#big.bytes += bytes;
    }
    const isBiggest = big && bytes > this.#bigKeys.floor;
    const isLargest = bytes > group.largest.floor;
    const isLongest = length !== null && length > group.longest.floor;
    if (!isBiggest && !isLargest && !isLongest) return;
    const key = toKey(seen);
    if (isBiggest) this.#bigKeys.add(key);
    if (isLargest) group.largest.add(key);
    if (isLongest) group.longest.add(key);
  }

  /** Whether the key would be listed among the largest of its type. */
  wouldRank(seen: SeenKey, type = seen.type): boolean {
    return seen.bytes > this.#groupOf(seen.db, type).largest.floor;
  }

  report(source: KeySource, isComplete: boolean): KeyReport {
    const groups = [...this.#groups, this.#other].filter(({ keys }) => keys > 0);
    const bins = this.#histogram;
    return {
      source,
      isComplete,
      ...amountOf(groups),
      limits: this.limits,
      big: { ...this.#big },
      bigKeys: this.#bigKeys.list(),
      topKeys: withoutRepeats(groups.flatMap(({ largest, longest }) => [...largest.list(), ...longest.list()])).sort(
        largestFirst,
      ),
      types: Array.from(
        Map.groupBy(groups, ({ type }) => type),
        ([type, parts]) => ({ type, ...amountOf(parts), isEstimate: parts.some((part) => part.guessedKeys > 0) }),
      ).sort(largestFirst),
      databases: Array.from(
        Map.groupBy(groups, ({ db }) => db),
        ([db, parts]) => ({ db, ...amountOf(parts) }),
      ),
      histogram: bins
        .slice(
          bins.findIndex(({ keys }) => keys > 0),
          bins.findLastIndex(({ keys }) => keys > 0) + 1,
        )
        .map((bin) => ({ ...bin })),
      patterns: this.patterns.list(MAX_PATTERNS),
    };
  }

  #groupOf(db: number, type: string): Group {
    const groups = this.#groups;
    // Keys come a database at a time, so theirs is among the last few.
    for (let index = groups.length - 1; index >= 0; index--) {
      const group = groups[index] as Group;
      if (group.type === type && group.db === db) return group;
    }
    if (groups.length === MAX_GROUPS) return this.#other;
    const group = new Group({ db, type });
    groups.push(group);
    return group;
  }
}
