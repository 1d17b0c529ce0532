import { isDeepStrictEqual } from "node:util";
import { isBig } from "#lib/keys/big.ts";
import { LIVE_FINDINGS } from "#lib/keys/harm.ts";
import { lengthCommandOf } from "#lib/keys/key-types.ts";
import { serves } from "#lib/keys/served.ts";
import { addressOf } from "#lib/model/client.ts";
import { isUserError, UserError } from "#lib/model/errors.ts";
import { type Info, numberIn } from "#lib/model/info.ts";
import type { KeyEvidence, KeyPoint, KeyWatch } from "#lib/model/key-watch.ts";
import { type BigKeyList, DEFAULT_LINK_MBITS, type Key, type KeyRef, SCAN_SPEAKS_FOR_MS } from "#lib/model/keys.ts";
import type { Target } from "#lib/model/server.ts";
import { SECOND } from "#lib/model/time.ts";
import type { SlotRanges } from "#lib/model/topology.ts";
import { reachable } from "#lib/redis/announced.ts";
import { explainFailure } from "#lib/redis/explain.ts";
import { ScanUse } from "#lib/redis/scan-use.ts";
import type { Sampler } from "#lib/sampler/sampler.ts";
import type { Watch } from "#lib/sampler/watch.ts";
import { inspectKey, measureExactly } from "#lib/scan/inspect.ts";
import { KeyReader } from "#lib/scan/key-reader.ts";
import { KeyWatcher, type Match } from "#lib/scan/key-watcher.ts";
import { readLazyfree, replicasOf } from "#lib/scan/node-facts.ts";
import { chooseSource, type ScanSource } from "#lib/scan/source.ts";

const RECHECK_MS = 15 * SECOND;

/** Without `scan`, the last one stands. */
type KeyConfig = { watches: KeyWatch[]; scan?: BigKeyList | null; linkMbits: number };

type Link = { reader: KeyReader; target: Target; info: Info };

/** What the collector does about one node's keys, all over the sampler's connection. */
export class NodeKeys {
  readonly #use = new ScanUse();
  readonly #watcher: KeyWatcher;
  readonly #evidence: KeyEvidence = { scan: null, linkMbits: DEFAULT_LINK_MBITS, watches: [] };
  readonly #sampler: Sampler;
  #watches: KeyWatch[] = [];
  #slots: SlotRanges | null = null;
  #reader: KeyReader | null = null;
  #info: Info | null = null;
  #recheckedAt = Number.NEGATIVE_INFINITY;
  #isMeasuring = false;

  constructor(sampler: Sampler, { evidence }: Watch, onPoints: (points: KeyPoint[]) => void) {
    this.#watcher = new KeyWatcher(onPoints);
    this.#sampler = sampler;
    sampler.scanUse = this.#use;
    evidence.keys = this.#evidence;
    sampler.prependListener("sample", (_, info) => {
      evidence.ownConnections = 1 + this.#use.openConnections;
      this.#tick(info);
    });
  }

  configure({ watches, scan, linkMbits }: KeyConfig): void {
    this.#watches = watches;
    this.#watcher.configure(watches, this.#slots ?? []);
    if (scan !== undefined && scan?.source.at !== this.#evidence.scan?.source.at) this.#evidence.scan = scan;
    this.#evidence.linkMbits = linkMbits;
  }

  /** The slots that this node is the primary of, or null while they are not known. */
  assign(slots: SlotRanges | null, matches: Match[]): void {
    if (isDeepStrictEqual(slots, this.#slots)) return;
    this.#slots = slots;
    this.#watcher.configure(this.#watches, slots ?? [], matches);
  }

  get matches(): Match[] {
    return this.#watcher.matches;
  }

  get isPrimary(): boolean {
    return Boolean(this.#slots?.length);
  }

  /** What a scan in another thread needs. */
  get access() {
    return { target: this.#sampler.target, useMemory: this.#use.memory };
  }

  async scanSource(): Promise<ScanSource> {
    const { session, target } = this.#sampler;
    if (!session || !this.#info) return { target };
    return chooseSource(session.connection, target, this.#info).catch(() => ({ target }));
  }

  get watches() {
    return this.#watcher.statuses;
  }

  inspect(ref: KeyRef) {
    return this.#ask(async ({ reader, target, info }) => {
      const [replica] = replicasOf(info);
      return {
        key: await inspectKey(reader, ref),
        replica: replica ? addressOf(reachable(target, replica)) : null,
        wasTouched: reader.touches(info),
        lazyfree: await readLazyfree(reader.connection),
        dataBytes: numberIn(info, "used_memory") ?? 0,
      };
    });
  }

  measureExactly(ref: KeyRef, onPrimary: boolean) {
    return this.#ask(async (link) => {
      if (this.#isMeasuring) throw new UserError("conflict", "Another key of this node is being measured.");
      this.#isMeasuring = true;
      try {
        return await measureExactly(link, ref, onPrimary);
      } finally {
        this.#isMeasuring = false;
      }
    });
  }

  async #ask<T>(question: (link: Link) => Promise<T>): Promise<T> {
    const link = this.#link();
    if (!link) throw new UserError("cannot_connect", "Poolglass is not connected to this node now.");
    return question(link).catch((error) => {
      throw isUserError(error) ? error : new UserError("cannot_connect", explainFailure(error, link.target));
    });
  }

  /** Made on first use, so that a node with nothing to watch is sent nothing. */
  #link(): Link | null {
    const [connection, target, info] = [this.#sampler.session?.connection, this.#sampler.target, this.#info];
    if (!connection || !info) return null;
    if (this.#reader?.connection !== connection) this.#reader = new KeyReader(connection, info);
    return { reader: this.#reader, target, info };
  }

  #tick(info: Info): void {
    const evidence = this.#evidence;
    this.#info = info;
    evidence.watches = this.watches;
    evidence.hasUnplacedWatches = !this.#slots && this.#watches.length > 0;
    if (evidence.scan && Date.now() - evidence.scan.source.at > SCAN_SPEAKS_FOR_MS) evidence.scan = null;
    const link = this.#watcher.isIdle && !evidence.scan?.bigKeys.length ? null : this.#link();
    if (!link) return;
    this.#watcher.tick(link.reader, info);
    if (performance.now() - this.#recheckedAt < RECHECK_MS) return;
    this.#recheckedAt = performance.now();
    this.#forgetMendedKeys(link.reader).catch(() => {});
  }

  /** So that a finding closes once its key is deleted, trimmed or moved to another shard, without another scan. */
  async #forgetMendedKeys(reader: KeyReader): Promise<void> {
    const { scan } = this.#evidence;
    // A module may walk its whole value to answer.
    const isCheap = ({ isCut, type }: Key) => !isCut && lengthCommandOf(type);
    for (const key of scan?.bigKeys.slice(0, LIVE_FINDINGS).filter(isCheap) ?? []) {
      const bytes = this.#slots?.length && !serves(this.#slots, key.key) ? 0 : await reader.carefulBytes(key);
      if (!scan || bytes === null) continue;
      const length = key.length === null ? null : (key.length * bytes) / key.bytes;
      if (bytes < key.bytes / 2 && !isBig({ type: key.type, length, bytes }, scan.limits)) {
        scan.bigKeys = scan.bigKeys.filter((other) => other !== key);
        // The key that takes its place may have gone too.
        this.#recheckedAt = Number.NEGATIVE_INFINITY;
      }
    }
  }
}

/** The collector thread's calls about keys. Each gives nothing for a node that is not watched. */
export const keyCalls = (keysOf: (nodeId: number) => NodeKeys | undefined) => ({
  configureKeys(nodeIds: number[], config: KeyConfig): void {
    for (const nodeId of nodeIds) keysOf(nodeId)?.configure(config);
  },
  assignSlots(nodes: { nodeId: number; slots: SlotRanges | null }[]): void {
    const matches = nodes.flatMap(({ nodeId }) => keysOf(nodeId)?.matches ?? []);
    for (const { nodeId, slots } of nodes) keysOf(nodeId)?.assign(slots, matches);
  },
  primariesAmong: (nodeIds: number[]) => nodeIds.filter((nodeId) => keysOf(nodeId)?.isPrimary),
  keyAccess: (nodeId: number) => keysOf(nodeId)?.access,
  scanSource: async (nodeId: number) => keysOf(nodeId)?.scanSource(),
  keyWatches: (nodeIds: number[]) => nodeIds.flatMap((nodeId) => keysOf(nodeId)?.watches ?? []),
  inspectKey: async (nodeId: number, ref: KeyRef) => keysOf(nodeId)?.inspect(ref),
  measureKey: async (nodeId: number, ref: KeyRef, onPrimary: boolean) => keysOf(nodeId)?.measureExactly(ref, onPrimary),
});
