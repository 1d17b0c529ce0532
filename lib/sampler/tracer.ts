import { setTimeout as sleep } from "node:timers/promises";
import { emptyHostTally } from "#lib/connections/churn.ts";
import { isHandshakeCommand, roleOf } from "#lib/connections/classify.ts";
import { identityKey, identityOf } from "#lib/connections/identity.ts";
import type { HostTally, Tally } from "#lib/model/churn.ts";
import { type ClientRow, hasAddress } from "#lib/model/client.ts";
import { sumOf } from "#lib/model/math.ts";
import { SECOND } from "#lib/model/time.ts";
import { isOwnName, type Session } from "#lib/redis/session.ts";
import { costOfListing, TRACE_SHARE } from "./budget.ts";
import { listByIds } from "./list-by-ids.ts";

/** Where more would be seen, only every so many ids are asked for, since each row costs the server time. */
const ROWS_PER_SECOND = 600;
const LIGHT_CHURN_PER_SECOND = 600;
const IDS_AHEAD = { least: 48, most: 200 };

/** A connection is followed through its handshake for this many looks, and a few that have no name yet for more. */
const FOLLOWED = { looks: 3, namelessLooks: 30, nameless: 8 };

const COUNT_EVERY_MS = 200;
const MAX_COUNTED_IDS = 3000;

/** A longer gap between looks hides all hosts alike, however long their connections last. */
const BLIND_AFTER_MS = 10;

/** A second look that is this much later than the quickest says nothing of lifetimes, and would outweigh the others. */
const STALLED_MS = 2;

type Seen = Pick<Tally, "hosts" | "counts" | "blindSeconds">;
export const nothingSeen = (): Seen => ({ hosts: new Map(), counts: [], blindSeconds: 0 });

type Sighting = Pick<HostTally, "gone" | "gapMs" | "recheckMs"> & { row: ClientRow; looks: number; weight: number };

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
  /** Of those, the ones that last long enough to be seen. */
  #visiblePerSecond: number;
  #collectedAt = performance.now();
  #lastId: number;
  #lastIdAt = performance.now();
  readonly #following = new Map<number, Sighting>();
  #tally: Seen = nothingSeen();
  #counted: { open: number[]; upTo: number; dueAt: number };
  #lookedAt = performance.now();
  #quickestRecheckMs = Number.POSITIVE_INFINITY;
  #restUntil = 0;

  /** It begins by looking back as far as `lastId`, for connections that are still open. */
  constructor(session: Session, lastId: number, perSecond: number, onId: (id: number) => void) {
    this.#session = session;
    this.#lastId = lastId;
    this.#perSecond = perSecond;
    this.#visiblePerSecond = perSecond;
    this.#onId = onId;
    this.#counted = { open: [], upTo: lastId, dueAt: 0 };
  }

  /** Resolves once stopped. `newestId` is the last id known to have been issued. */
  async run(newestId: number): Promise<void> {
    await this.#look(Math.min(2 * ROWS_PER_SECOND, Math.ceil((newestId - this.#lastId) / this.#stride)), this.#stride);
    this.#lastId = Math.max(this.#lastId, newestId);
    while (!this.#stopped) {
      await sleep(Math.max(1, this.#restUntil - performance.now()));
      // Twice the ids issued since the last one seen, on average. After a long time with none, they are asked for thinly.
      const reach = (2 * this.#perSecond * (performance.now() - this.#lastIdAt)) / SECOND;
      const stride = Math.max(this.#stride, Math.ceil(reach / (IDS_AHEAD.most - IDS_AHEAD.least)));
      await this.#look(IDS_AHEAD.least + Math.ceil(reach / stride), stride);
      if (performance.now() >= this.#counted.dueAt) await this.#count();
    }
  }

  stop(): void {
    this.#stopped = true;
  }

  /** Takes the server's latest figures, and hands over what was seen since the last call. */
  collect(newestId: number, perSecond: number): Seen {
    this.#perSecond = perSecond;
    const seconds = (performance.now() - this.#collectedAt) / SECOND;
    this.#collectedAt = performance.now();
    this.#visiblePerSecond = sumOf(this.#tally.hosts.values(), ({ opened }) => opened) / seconds;
    // A burst of very brief connections can carry the ids past those being asked for.
    if (newestId - this.#lastId > (IDS_AHEAD.least * this.#stride) / 2) this.#moveTo(newestId);
    const tally = this.#tally;
    this.#tally = nothingSeen();
    return tally;
  }

  get #stride(): number {
    return Math.max(1, Math.round(this.#visiblePerSecond / ROWS_PER_SECOND));
  }

  #moveTo(id: number): void {
    [this.#lastId, this.#lastIdAt] = [id, performance.now()];
  }

  async #list(ids: number[]) {
    const { rows, calls } = await listByIds(this.#session.connection, ids, this.maxRows);
    return { rows, costMs: costOfListing({ calls, ids: ids.length, rows: rows.length }) };
  }

  async #look(ahead: number, weight: number): Promise<void> {
    const followed = this.#following;
    const listed = await this.#list([...followed.keys(), ...idsAfter(this.#lastId, Math.max(1, ahead), weight)]);
    const lookedAt = performance.now();
    const { known = [], fresh = [] } = Object.groupBy(listed.rows.filter(hasAddress), ({ id }) =>
      followed.has(id) ? "known" : "fresh",
    );
    // At once, since only a delay as short as the briefest lifetimes can tell them from a millisecond's.
    const again = await this.#list(fresh.map(({ id }) => id));
    const recheckMs = performance.now() - lookedAt;
    if (fresh.length > 0) this.#quickestRecheckMs = Math.min(this.#quickestRecheckMs, recheckMs);
    const gapMs = Math.min(lookedAt - this.#lookedAt, BLIND_AFTER_MS);
    this.#tally.blindSeconds += (lookedAt - this.#lookedAt - gapMs) / SECOND;
    this.#lookedAt = lookedAt;
    const share = this.#perSecond < LIGHT_CHURN_PER_SECOND ? TRACE_SHARE.lookingAtLightChurn : TRACE_SHARE.looking;
    // A little unused time carries over, so that timers which fire late do not slow the pace further.
    this.#restUntil = Math.max(this.#restUntil, lookedAt - 5) + (listed.costMs + again.costMs) / share;

    const open = new Map([...known, ...again.rows.filter(hasAddress)].map((row) => [row.id, row]));
    for (const row of fresh)
      followed.set(row.id, { row, weight, looks: 0, gone: Number(!open.has(row.id)), gapMs, recheckMs });
    this.#follow(open);
    for (const { id } of listed.rows) if (id > this.#lastId) this.#moveTo(id);
    this.#onId(this.#lastId);
  }

  #follow(open: Map<number, ClientRow>): void {
    for (const [id, sighting] of this.#following) {
      sighting.row = open.get(id) ?? sighting.row;
      const { name, command } = sighting.row;
      const isAwaited = !name && command !== "null" && this.#following.size <= FOLLOWED.nameless;
      const looks = isAwaited ? FOLLOWED.namelessLooks : FOLLOWED.looks;
      if (open.has(id) && isHandshakeCommand(command) && ++sighting.looks < looks) continue;
      this.#following.delete(id);
      this.#record(sighting);
    }
  }

  #record({ row, weight, gone, gapMs, recheckMs }: Sighting): void {
    if (isOwnName(row.name)) return;
    const tally = this.#tally.hosts.getOrInsertComputed(row.host, emptyHostTally);
    tally.seen++;
    tally.opened += weight;
    if (recheckMs < this.#quickestRecheckMs + STALLED_MS) {
      tally.rechecked++;
      tally.gone += gone;
      tally.gapMs += gapMs;
      tally.recheckMs += recheckMs;
    }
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
