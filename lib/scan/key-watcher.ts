import { FORECAST_MS, forecast } from "#lib/keys/forecast.ts";
import { serves } from "#lib/keys/served.ts";
import { formatNumber } from "#lib/model/format.ts";
import type { Info } from "#lib/model/info.ts";
import {
  type KeyPoint,
  type KeyWatch,
  NO_MATCH,
  WATCH_LIMITS,
  WATCH_STEP_MS,
  type WatchedKey,
  type WatchStatus,
} from "#lib/model/key-watch.ts";
import { floorTo, SECOND } from "#lib/model/time.ts";
import type { SlotRanges } from "#lib/model/topology.ts";
import { findMatches } from "./find-matches.ts";
import type { KeyReader } from "./key-reader.ts";

/** Of the server's core, for finding the keys of all patterns again. */
const SEARCH_SHARE = 0.0005;
const SHORTEST_SEARCH_REST_MS = 5 * SECOND;

const TOUCHES = "Reading a length counts as use on this server, so a watched key is less likely to be evicted.";

/** A key that a pattern follows. */
export type Match = { watchId: string; key: string };

type Series = { latest: WatchedKey; points: KeyPoint[] };

/** `searchNote` is null until a pattern has been searched for. */
type Watched = {
  watch: KeyWatch;
  series: Map<string, Series>;
  searchNote: string | null;
  searchedAt: number;
  isCapped: boolean;
};

const unread = (key: string): Series => ({
  latest: { key, type: null, length: null, bytes: null, growthPerSecond: null, crossesAt: null },
  points: [],
});

const unwatched = (watch: KeyWatch): Watched => ({
  watch,
  series: new Map(watch.isPattern ? [] : [[watch.key, unread(watch.key)]]),
  searchNote: null,
  searchedAt: 0,
  isCapped: false,
});

/** Follows the watched keys and patterns of one node. */
export class KeyWatcher {
  readonly #onPoints: (points: KeyPoint[]) => void;
  #watched: Watched[] = [];
  #slots: SlotRanges = [];
  #info: Info = {};
  #touches = false;
  #readAt = 0;
  #isReading = false;
  #search: { of: Watched; stopping: AbortController } | null = null;
  #searchRestsUntil = 0;

  constructor(onPoints: (points: KeyPoint[]) => void) {
    this.#onPoints = onPoints;
  }

  get isIdle(): boolean {
    return this.#watched.length === 0;
  }

  get matches(): Match[] {
    return this.#watched.flatMap(({ watch, series }) =>
      watch.isPattern ? Array.from(series.keys(), (key) => ({ watchId: watch.id, key })) : [],
    );
  }

  /**
   * Of its server's watches, it takes the keys in `slots`, and the patterns unless it has no slots. It also takes over
   * those of other nodes' `matches` that are now its own, since its next search may be an hour away.
   */
  configure(watches: KeyWatch[], slots: SlotRanges, matches: Match[] = []): void {
    const before = new Map(this.#watched.map((watched) => [watched.watch.id, watched]));
    this.#watched = watches
      .filter(({ isPattern, key }) => (isPattern ? slots.length > 0 : serves(slots, key)))
      .map((watch) => Object.assign(before.get(watch.id) ?? unwatched(watch), { watch }));
    for (const { series } of this.#watched)
      for (const key of series.keys()) if (!serves(slots, key)) series.delete(key);
    for (const { watchId, key } of matches.filter(({ key }) => serves(slots, key)))
      this.#watched.find(({ watch }) => watch.id === watchId)?.series.getOrInsertComputed(key, unread);
    this.#slots = slots;
    if (this.#search && !this.#watched.includes(this.#search.of)) this.#search.stopping.abort();
    this.#readAt = 0;
  }

  get statuses(): WatchStatus[] {
    return this.#watched.map(({ watch, series, searchNote, isCapped }) => {
      const keys = Array.from(series.values(), ({ latest }) => latest);
      const isRefused = series
        .values()
        .some(({ latest, points }) => points.length > 0 && latest[watch.measure] === null);
      const notes = [
        watch.isPattern && (searchNote ?? "Looking for the keys that match."),
        isCapped && `Some keys are not read: a node's watches may have ${WATCH_LIMITS.seriesPerNode} in all.`,
        isRefused && `The server would not give the ${watch.measure === "bytes" ? "memory" : "length"} of a key.`,
        this.#touches && TOUCHES,
      ];
      return { ...watch, keys, notes: notes.filter((note) => typeof note === "string" && note !== "") as string[] };
    });
  }

  /** Starts whatever is due, and returns at once. A broken connection is the sampler's to mend. */
  tick(reader: KeyReader, info: Info): void {
    this.#info = info;
    this.#searchIfDue(reader).catch(() => {});
    this.#readIfDue(reader).catch(() => {});
  }

  async #readIfDue(reader: KeyReader): Promise<void> {
    const at = floorTo(Date.now(), WATCH_STEP_MS);
    if (this.#isReading || at === this.#readAt) return;
    this.#isReading = true;
    this.#readAt = at;
    const points: KeyPoint[] = [];
    try {
      // Named keys come first, so that patterns cannot crowd them out.
      for (const watched of this.#watched.toSorted((a, b) => Number(a.watch.isPattern) - Number(b.watch.isPattern))) {
        const within = [...watched.series.values()].slice(0, WATCH_LIMITS.seriesPerNode - points.length);
        watched.isCapped = within.length < watched.series.size;
        for (const series of within) points.push(await read(reader, watched.watch, series, at));
      }
      this.#touches = reader.touches(this.#info);
    } finally {
      this.#isReading = false;
      if (points.length > 0) this.#onPoints(points);
    }
  }

  async #searchIfDue(reader: KeyReader): Promise<void> {
    const [watched] = this.#watched.filter(({ watch }) => watch.isPattern).sort((a, b) => a.searchedAt - b.searchedAt);
    if (!watched || this.#search || (watched.searchNote !== null && performance.now() < this.#searchRestsUntil)) return;
    const stopping = new AbortController();
    this.#search = { of: watched, stopping };
    try {
      const { keys, isAll, costMs } = await findMatches(reader, watched.watch, () => this.#info, stopping.signal);
      watched.searchedAt = performance.now();
      this.#searchRestsUntil = watched.searchedAt + Math.max(SHORTEST_SEARCH_REST_MS, costMs / SEARCH_SHARE);
      watched.searchNote = describeMatches(keys, isAll);
      if (keys) this.#adopt(watched, keys);
    } finally {
      this.#search = null;
    }
  }

  /** A queue that is empty is no key, so one that has gone keeps its series while there is room. */
  #adopt(watched: Watched, matches: string[]): void {
    const own = matches.filter((key) => serves(this.#slots, key));
    const chosen = [...new Set([...own, ...watched.series.keys()])].slice(0, WATCH_LIMITS.seriesPerPattern);
    if (chosen.some((key) => !watched.series.has(key))) this.#readAt = 0;
    watched.series = new Map(chosen.sort().map((key) => [key, watched.series.get(key) ?? unread(key)]));
  }
}

function describeMatches(keys: string[] | null, isAll: boolean): string {
  if (!keys) return "The server does not allow SCAN in this database, so no key can be found.";
  if (keys.length === 0) return NO_MATCH;
  if (keys.length <= WATCH_LIMITS.seriesPerPattern) return "";
  return `These are the largest of ${isAll ? "the" : "the first"} ${formatNumber(keys.length)} keys that match.`;
}

async function read(reader: KeyReader, watch: KeyWatch, series: Series, at: number): Promise<KeyPoint> {
  const { db, measure, threshold, usesPfcount } = watch;
  const { key, type: knownType } = series.latest;
  const { type = null, length = null, bytes = null } = (await reader.size({ db, key }, knownType, usesPfcount)) ?? {};
  const point = { db, key, at, length, bytes };
  series.points = [...series.points.filter((old) => old.at > at - FORECAST_MS && old.at < at), point];
  const readings = series.points.flatMap((each) =>
    each[measure] === null ? [] : { at: each.at, value: each[measure] },
  );
  series.latest = { key, type, length, bytes, ...forecast(readings, threshold) };
  return point;
}
