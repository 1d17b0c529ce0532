import { setTimeout as sleep } from "node:timers/promises";
import { emptyHostTally } from "#lib/connections/churn.ts";
import { isHandshakeCommand, roleOf } from "#lib/connections/classify.ts";
import { identityKey, identityOf } from "#lib/connections/identity.ts";
import type { Tally } from "#lib/model/churn.ts";
import type { ClientRow } from "#lib/model/client.ts";
import { clamp } from "#lib/model/math.ts";
import { SECOND } from "#lib/model/time.ts";
import { isOwnName, type Session } from "#lib/redis/session.ts";
import { costOfListing, TRACE_SHARE } from "./budget.ts";
import { listByIds } from "./list-by-ids.ts";

/** Above this rate only every so many ids are asked for, since each row costs the server time. */
const FOLLOWED_PER_SECOND = 600;
const IDS_AHEAD = { least: 48, most: 200 };
const LOOKS_PER_CONNECTION = 3;

const COUNT_EVERY_MS = 200;
const MAX_COUNTED_IDS = 3000;

/** A longer gap between looks hides all hosts alike, however long their connections last. */
const BLIND_AFTER_MS = 10;

type Seen = Pick<Tally, "hosts" | "counts" | "blindSeconds">;
export const nothingSeen = (): Seen => ({ hosts: new Map(), counts: [], blindSeconds: 0 });

type Sighting = { row: ClientRow; looks: number; weight: number };

/** One id from each run of `stride`, at a place that no rhythm among the clients can follow. */
function idsAfter(last: number, count: number, stride: number): number[] {
  const idIn = (run: number) => run * stride + ((Math.imul(run, 0x9e3779b1) >>> 8) % stride);
  const firstRun = Math.floor(last / stride);
  return Array.from({ length: count }, (_, index) => idIn(firstRun + index)).filter((id) => id > last);
}

/**
 * Catches connections too brief for any client list, by asking every millisecond or two for the ids that are
 * about to be issued. That costs the same however many clients there are.
 */
export class Tracer {
  /** The most rows that one reply may hold. */
  maxRows = Number.POSITIVE_INFINITY;
  readonly #session: Session;
  readonly #onId: (id: number) => void;
  #stopped = false;
  #perSecond: number;
  #lastId: number;
  #lastIdAt = performance.now();
  #following = new Map<number, Sighting>();
  #tally: Seen = nothingSeen();
  #counted: { open: number[]; upTo: number; dueAt: number };
  #lookedAt = performance.now();
  #restUntil = 0;

  /** It begins by looking back as far as `lastId`, for connections that are still open. */
  constructor(session: Session, lastId: number, perSecond: number, onId: (id: number) => void) {
    this.#session = session;
    this.#lastId = lastId;
    this.#perSecond = perSecond;
    this.#onId = onId;
    this.#counted = { open: [], upTo: lastId, dueAt: 0 };
  }

  /** Resolves once stopped. `newestId` is the last id known to have been issued. */
  async run(newestId: number): Promise<void> {
    await this.#look(Math.ceil((newestId - this.#lastId) / this.#stride));
    this.#lastId = Math.max(this.#lastId, newestId);
    while (!this.#stopped) {
      await sleep(Math.max(1, this.#restUntil - performance.now()));
      const expected = (this.#perSecond * (performance.now() - this.#lastIdAt)) / SECOND / this.#stride;
      await this.#look(Math.min(IDS_AHEAD.most, IDS_AHEAD.least + Math.ceil(2 * expected)));
      if (performance.now() >= this.#counted.dueAt) await this.#count();
    }
  }

  stop(): void {
    this.#stopped = true;
  }

  /** Takes the server's latest figures, and hands over what was seen since the last call. */
  collect(newestId: number, perSecond: number): Seen {
    this.#perSecond = perSecond;
    // A burst of very brief connections can carry the ids past those being asked for.
    if (newestId - this.#lastId > (IDS_AHEAD.least * this.#stride) / 2) this.#moveTo(newestId);
    const tally = this.#tally;
    this.#tally = nothingSeen();
    return tally;
  }

  get #stride(): number {
    return Math.max(1, Math.round(this.#perSecond / FOLLOWED_PER_SECOND));
  }

  #moveTo(id: number): void {
    [this.#lastId, this.#lastIdAt] = [id, performance.now()];
  }

  async #list(ids: number[]) {
    const { rows, calls } = await listByIds(this.#session.connection, ids, this.maxRows);
    return { rows, costMs: costOfListing({ calls, ids: ids.length, rows: rows.length }) };
  }

  async #look(ahead: number): Promise<void> {
    const [followed, weight] = [this.#following, this.#stride];
    const coming = idsAfter(this.#lastId, clamp(ahead, 1, 2 * FOLLOWED_PER_SECOND), weight);
    const { rows, costMs } = await this.#list([...followed.keys(), ...coming]);
    this.#tally.blindSeconds += Math.max(0, performance.now() - this.#lookedAt - BLIND_AFTER_MS) / SECOND;
    this.#lookedAt = performance.now();
    // A little unused time carries over, so that timers which fire late do not slow the pace further.
    this.#restUntil = Math.max(this.#restUntil, performance.now() - 5) + costMs / TRACE_SHARE.looking;
    this.#following = new Map();
    for (const row of rows) {
      if (row.id > this.#lastId) this.#moveTo(row.id);
      const sighting = { weight, ...followed.get(row.id), row, looks: (followed.get(row.id)?.looks ?? 0) + 1 };
      followed.delete(row.id);
      if (sighting.looks < LOOKS_PER_CONNECTION) this.#following.set(row.id, sighting);
      else this.#record(sighting);
    }
    for (const gone of followed.values()) this.#record(gone);
    this.#onId(this.#lastId);
  }

  #record({ row, looks, weight }: Sighting): void {
    // The server has no address for a connection that was reset before it looked.
    if (row.host === "?" || isOwnName(row.name)) return;
    const tally = this.#tally.hosts.getOrInsertComputed(row.host, emptyHostTally);
    tally.seen++;
    tally.opened += weight;
    if (looks === 1) tally.once += weight;
    if (looks === 2) tally.twice += weight;
    // Within its handshake, a client may not have given its name yet.
    if (!row.name && isHandshakeCommand(row.command)) return;
    const key = identityKey(identityOf(row));
    tally.identities.set(key, (tally.identities.get(key) ?? 0) + weight);
  }

  /** How many new connections each host holds. A pool's never fall below its maxIdle. */
  async #count(): Promise<void> {
    const [{ open, upTo }, newest] = [this.#counted, this.#lastId];
    const since = Math.max(upTo, newest - MAX_COUNTED_IDS);
    const { rows, costMs } = await this.#list([...open, ...idsAfter(since, newest - since + 1, 1)]);
    const byHost = Map.groupBy(
      rows.filter((row) => !roleOf(row)),
      ({ host }) => host,
    );
    this.#tally.counts.push(new Map([...byHost].map(([host, held]) => [host, held.length])));
    const dueAt = performance.now() + Math.max(COUNT_EVERY_MS, costMs / TRACE_SHARE.counting);
    this.#counted = { open: rows.map(({ id }) => id).slice(-MAX_COUNTED_IDS), upTo: newest, dueAt };
  }
}
