import type { SlowCommand } from "./sample.ts";
import { DAY } from "./time.ts";

/** A key over any of these is big. */
export type BigLimits = { stringBytes: number; elements: number; anyBytes: number };

export const DEFAULT_BIG_LIMITS: BigLimits = { stringBytes: 10 * 1024, elements: 5000, anyBytes: 1024 ** 2 };

export const DEFAULT_LINK_MBITS = 1000;

/** The type of a key on a server that does not allow TYPE. */
export const UNKNOWN_TYPE = "unknown";

export type KeyFacts = {
  db: number;
  /** As TYPE reports it. */
  type: string;
  encoding: string | null;
  /** Bytes for a string, else elements. Null where it was not read. */
  length: number | null;
  /** Memory, measured or estimated. */
  bytes: number;
  expiresAtMs: number | null;
};

/**
 * A key on its way from a source to a report. Its name is `name[nameStart..nameEnd]`.
 * Sources reuse the object and its bytes, so a listener copies what it keeps.
 */
export type SeenKey = KeyFacts & {
  name: Uint8Array;
  nameStart: number;
  nameEnd: number;
  /** The type and the expiry are those of a similar key. */
  isGuess: boolean;
};

/** `key` is the escaped, printable name. */
export type Key = KeyFacts & { key: string; keyBase64: string /** Only the name's start is here. */; isCut?: true };

export type Amount = { keys: number; bytes: number };

export type Pattern = Amount & { pattern: string; noTtlShare: number /** Of `noTtlShare`. */; isEstimate: boolean };

/** Whether the server frees a big value in the background. Null where it would not say. */
export type Lazyfree = Record<"del" | "expire", boolean | null>;

export type KeySource = {
  kind: "scan" | "dump";
  /** A node's address, or a file's name. */
  name: string;
  /** Such as "Redis 7.0.15". */
  product: string | null;
  /** When the keys were as reported. */
  at: number;
  lazyfree: Lazyfree;
  /** False where the server hid the size of some keys, so that a big one could be missing. */
  showsEverySize: boolean;
  /** What the reader should know of how the figures were got. */
  notes: string[];
};

export type KeyReport = Amount & {
  source: KeySource;
  /** False while a scan runs, and after one that stopped early. */
  isComplete: boolean;
  limits: BigLimits;
  /** Every big key, of which `bigKeys` lists the largest. */
  big: Amount;
  bigKeys: Key[];
  /** The first by memory and the first by length, of each type in each database. Largest first. */
  topKeys: Key[];
  types: (Amount & { type: string; isEstimate: boolean })[];
  databases: (Amount & { db: number })[];
  /** Keys of at least `from` bytes and under twice that. */
  histogram: (Amount & { from: number })[];
  patterns: Pattern[];
  /** Of a cluster node: the hash tags that hold most memory, big keys apart. */
  tags?: (Amount & { tag: string })[];
};

/** `done` of `total` keys, or bytes of a file. */
export type Progress = {
  done: number;
  total: number | null;
  secondsLeft: number | null /** Why it is slow. */;
  hindrance?: string;
};

export type ScanOptions = ScanChoices & { limits: BigLimits };

export type ScanChoices = {
  /** Take as much of the server's core as it gives. */
  fullSpeed: boolean;
  /** Read the type, expiry and length of every key. */
  exact: boolean;
  /** Read lengths even where that changes which keys the server evicts. */
  allowTouch: boolean;
  /** Read a primary even where it has a healthy replica. */
  onPrimary?: boolean;
};

/** Of one node. */
export type KeySettings = BigLimits & { linkMbits: number /** 0 is never. */; scanEveryHours: number };

export const DEFAULT_KEY_SETTINGS: KeySettings = {
  ...DEFAULT_BIG_LIMITS,
  linkMbits: DEFAULT_LINK_MBITS,
  scanEveryHours: 0,
};

export type ReportHeading = Amount & Pick<KeySource, "kind" | "name" | "at"> & { id: string; isComplete: boolean };

/** What findings need of a report. */
export type BigKeyList = Pick<KeyReport, "source" | "bytes" | "limits" | "big" | "bigKeys" | "tags">;

/** A key as it is typed and shown. */
export type KeyRef = { db: number; key: string };

export type ExactSize = {
  /** Of the node that was asked. */
  address: string;
  bytes: number | null;
  serializedBytes: number | null;
  tookMs: number;
  notes: string[];
};

/** An older scan neither raises a finding nor clears one. */
export const SCAN_SPEAKS_FOR_MS = 7 * DAY;

export type HarmContext = { linkMbits: number; slowCommands: SlowCommand[] };

export type KeysOverview = {
  /** Of the scan that is running. */
  progress: Progress | null;
  /** Why the last scan failed. */
  problem: string | null;
  settings: KeySettings;
  reports: ReportHeading[];
};

export type Inspection = {
  at: number;
  /** Null if there is no such key. */
  key: Key | null;
  /** The address of the replica that an exact size would be asked of. */
  replica: string | null;
  wasTouched: boolean;
  limits: BigLimits;
  slowCommands: SlowCommand[];
  /** The key as the latest reports list it. */
  sightings: (Key & { reportId: string; at: number })[];
};
