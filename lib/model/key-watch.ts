import type { BigKeyList, KeyRef } from "./keys.ts";
import type { Line } from "./sample.ts";
import { SECOND, type TimeRange } from "./time.ts";

export const WATCH_STEP_MS = 5 * SECOND;

/** Each series costs the server two commands a step. */
export const WATCH_LIMITS = { watchesPerServer: 50, seriesPerNode: 100, seriesPerPattern: 12, matchesExamined: 1000 };

export const MEASURES = ["length", "bytes"] as const;
export type Measure = (typeof MEASURES)[number];

export type KeyWatch = KeyRef & {
  id: string;
  /** Each `*` in `key` then stands for any text. */
  isPattern: boolean;
  measure: Measure;
  threshold: number;
  /** A HyperLogLog's length is its PFCOUNT, which can write. */
  usesPfcount: boolean;
};

/** A key that is not there has 0 of both. Null is what the server would not say. */
export type KeySize = Record<Measure, number | null>;

export type KeyPoint = KeyRef & KeySize & { at: number };

export type WatchedKey = KeySize & {
  key: string;
  /** Null while the key is not there. */
  type: string | null;
  /** Of the watch's measure. Null without steady growth. */
  growthPerSecond: number | null;
  crossesAt: number | null;
};

/** A note on a pattern. */
export const NO_MATCH = "No key matches now.";

export type WatchStatus = KeyWatch & { keys: WatchedKey[]; notes: string[] };

/** Point `i` starts at `from + i * stepMs`, and holds the highest reading in its step. */
export type KeyHistory = TimeRange & { stepMs: number; keys: (KeyRef & Record<Measure, Line>)[] };

/** What rules know of a node's keys. `scan` is the last complete one. */
export type KeyEvidence = {
  scan: BigKeyList | null;
  linkMbits: number;
  watches: WatchStatus[];
  /** Its server has watches, but it is not known which of them are this node's. */
  hasUnplacedWatches?: boolean;
};
