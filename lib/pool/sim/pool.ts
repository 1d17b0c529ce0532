import Denque from "denque";
import type { PoolClient } from "#lib/pool/clients.ts";
import { limitOf, type PoolSettings, periodOf } from "#lib/pool/settings.ts";
import type { Clock } from "./clock.ts";
import { Tally } from "./tally.ts";

export type Connection = {
  idleSince: number;
  /** Its place in the order in which connections became idle. */
  turn: number;
  /** When the server last heard from it: a ping moves this, but not `idleSince`. */
  heardAt: number;
  closedByServer: boolean;
};

export type PoolSetup = { client: PoolClient; settings: PoolSettings; connectMs: number; serverTimeoutMs: number };

/** Borrowing and returning. What happens on timers is in upkeep.ts. */
export class Pool {
  tally = new Tally();
  /** Longest idle first. */
  readonly idle = new Denque<Connection>();
  /** Idle, borrowed or still connecting. */
  open = 0;
  inUse = 0;
  /** Idle connections that the server has closed and the pool still counts. */
  dead = 0;
  lastReturnAt = 0;
  readonly setup: PoolSetup;
  readonly clock: Clock;
  /** When each waiting request arrived. */
  readonly #waiters = new Denque<number>();
  readonly #onServed: (connection: Connection) => void;
  #sparesConnecting = 0;
  #turns = 0;

  constructor(setup: PoolSetup, clock: Clock, onServed: (connection: Connection) => void) {
    this.setup = setup;
    this.clock = clock;
    this.#onServed = onServed;
  }

  /** Waiters time out in the order they came, so they need no timers: it is enough to look before each use. */
  countWaiting(): number {
    const cutoff = this.clock.now - limitOf(this.setup.settings.maxWaitMs);
    while (this.#waiters.length > 0 && (this.#waiters.peekFront() ?? 0) <= cutoff) {
      this.#waiters.shift();
      this.tally.failed++;
    }
    return this.#waiters.length;
  }

  borrow() {
    const { client, settings } = this.setup;
    const { now } = this.clock;
    this.tally.requests++;
    const connection = this.#takeIdle();
    if (connection) this.#serve(connection, now);
    else if (!this.#hasRoom()) {
      this.tally.exhausted++;
      if (settings.blockWhenExhausted) this.#waiters.push(now);
      else this.tally.failed++;
    } else if (client.takesFirstReady) {
      this.#waiters.push(now);
      this.#connectSpare();
    } else this.#connectFor(now);
    if (client.refill === "borrow") this.refill();
  }

  giveBack(connection: Connection) {
    this.inUse--;
    this.lastReturnAt = this.clock.now;
    const { client, settings } = this.setup;
    if (this.idle.length < limitOf(settings.maxIdle)) return this.#offer(connection);
    const oldest = client.closesOldest && this.idle.shift();
    if (oldest) this.#offer(connection);
    this.close(oldest || connection);
  }

  /** For a connection that is neither idle nor borrowed any more. */
  close(connection: Connection) {
    this.open--;
    if (connection.closedByServer) this.dead--;
    this.tally.destroyed++;
    if (this.countWaiting() > 0) this.#connectFor(this.#waiters.shift() ?? 0);
  }

  closeOldestWhile(test: (connection: Connection) => boolean) {
    for (let oldest = this.idle.peekFront(); oldest && test(oldest); oldest = this.idle.peekFront()) {
      this.idle.shift();
      this.close(oldest);
    }
  }

  refill() {
    const { client, settings } = this.setup;
    // commons-pool2 takes the smaller number as written, so a maxIdle of -1 turns refilling off.
    const target = Math.min(
      settings.minIdle,
      client.refill === "evictor" ? settings.maxIdle : limitOf(settings.maxIdle),
    );
    while (this.idle.length + this.#sparesConnecting < target && this.#hasRoom()) this.#connectSpare();
  }

  /** False for a connection that the server has closed. */
  validate(connection: Connection): boolean {
    if (this.setup.client.validationPings) {
      this.tally.pings++;
      connection.heardAt = this.clock.now;
    }
    return !connection.closedByServer;
  }

  readonly isExpired = ({ idleSince }: Connection) =>
    this.clock.now - idleSince >= periodOf(this.setup.settings.minEvictableIdleMs);

  #hasRoom() {
    return this.open < limitOf(this.setup.settings.maxTotal);
  }

  #takeIdle(): Connection | undefined {
    const { client, settings } = this.setup;
    if (client.expiry === "borrow-all") this.closeOldestWhile(this.isExpired);
    for (;;) {
      const connection = settings.lifo ? this.idle.pop() : this.idle.shift();
      if (!connection) return undefined;
      const expired = client.expiry === "borrow-one" && this.isExpired(connection);
      const noticed = connection.closedByServer && (settings.testOnBorrow || client.afterServerClose === "replace");
      if (!expired && !noticed) return connection;
      this.close(connection);
    }
  }

  #serve(connection: Connection, askedAt: number) {
    if (connection.closedByServer) {
      this.tally.failed++;
      return this.close(connection);
    }
    if (this.setup.settings.testOnBorrow) this.validate(connection);
    this.inUse++;
    this.tally.serve(this.clock.now - askedAt);
    this.#onServed(connection);
  }

  #offer(connection: Connection) {
    if (this.countWaiting() > 0) return this.#serve(connection, this.#waiters.shift() ?? 0);
    connection.idleSince = this.clock.now;
    connection.heardAt = this.clock.now;
    connection.turn = ++this.#turns;
    this.idle.push(connection);
  }

  #connect(then: (connection: Connection) => void) {
    this.open++;
    this.tally.created++;
    const { now } = this.clock;
    this.clock.after(this.setup.connectMs, () =>
      then({ idleSince: now, turn: 0, heardAt: now, closedByServer: false }),
    );
  }

  #connectFor(askedAt: number) {
    this.#connect((connection) => this.#serve(connection, askedAt));
  }

  #connectSpare() {
    this.#sparesConnecting++;
    this.#connect((connection) => {
      this.#sparesConnecting--;
      this.#offer(connection);
    });
  }
}
