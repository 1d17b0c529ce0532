import { SECOND } from "#lib/model/time.ts";
import { periodOf } from "#lib/pool/settings.ts";
import type { Clock } from "./clock.ts";
import { type Connection, Pool, type PoolSetup } from "./pool.ts";

/** commons-pool2's evictor. Its cursor survives between runs, so a small number of tests rotates through the pool. */
function startEvictor(pool: Pool) {
  const { evictionIntervalMs, testsPerEvictionRun: tests, ...settings } = pool.setup.settings;
  let cursor = 0;
  pool.clock.every(periodOf(evictionIntervalMs), () => {
    const idle = pool.idle.toArray();
    const inTurn = [...idle.filter(({ turn }) => turn > cursor), ...idle.filter(({ turn }) => turn <= cursor)];
    const evicted = new Set<Connection>();
    for (const connection of inTurn.slice(0, tests >= 0 ? tests : Math.ceil(idle.length / -tests))) {
      cursor = connection.turn;
      const softly =
        pool.clock.now - connection.idleSince >= periodOf(settings.softMinEvictableIdleMs) &&
        idle.length - evicted.size > settings.minIdle;
      if (pool.isExpired(connection) || softly || (settings.testWhileIdle && !pool.validate(connection))) {
        evicted.add(connection);
      }
    }
    pool.idle.clear();
    for (const connection of idle) {
      if (evicted.has(connection)) pool.close(connection);
      else pool.idle.push(connection);
    }
    pool.refill();
  });
}

function startReaper(pool: Pool) {
  const { minEvictableIdleMs, minIdle } = pool.setup.settings;
  pool.clock.every(periodOf(minEvictableIdleMs), () =>
    pool.closeOldestWhile((connection) => pool.open > minIdle && pool.isExpired(connection)),
  );
}

function startQuietTimer(pool: Pool) {
  const { minEvictableIdleMs, minIdle } = pool.setup.settings;
  const delay = periodOf(minEvictableIdleMs);
  const arm = (returnAt: number, wait: number) =>
    pool.clock.after(wait, () => {
      const quiet = pool.lastReturnAt === returnAt;
      if (quiet) pool.closeOldestWhile(() => pool.open > minIdle);
      arm(pool.lastReturnAt, quiet ? delay : Math.max(0, pool.lastReturnAt + delay - pool.clock.now));
    });
  arm(0, delay);
}

/** Redis counts idle time in whole seconds, and closes past `timeout`. */
function startServerTimeout(pool: Pool) {
  const { client, serverTimeoutMs } = pool.setup;
  if (periodOf(client.keepAliveMs ?? 0) <= serverTimeoutMs) return;
  pool.clock.every(SECOND, () => {
    for (const connection of pool.idle.toArray()) {
      if (connection.closedByServer || pool.clock.now - connection.heardAt <= serverTimeoutMs) continue;
      if (client.afterServerClose === "reconnect") {
        pool.tally.created++;
        pool.tally.destroyed++;
        connection.heardAt = pool.clock.now;
      } else {
        connection.closedByServer = true;
        pool.dead++;
      }
    }
  });
}

/** How often timers walk through the idle connections. */
export function upkeepRunsPerSecond({ client, settings, serverTimeoutMs }: PoolSetup): number {
  const period = client.expiry === "evictor" ? settings.evictionIntervalMs : settings.minEvictableIdleMs;
  return (client.expiry === "borrow-all" ? 0 : SECOND / periodOf(period)) + (serverTimeoutMs > 0 ? 1 : 0);
}

/** A new pool with its client's timers running. */
export function startPool(setup: PoolSetup, clock: Clock, onServed: (connection: Connection) => void): Pool {
  const pool = new Pool(setup, clock, onServed);
  const { expiry, refill } = setup.client;
  if (expiry === "evictor") startEvictor(pool);
  if (expiry === "reaper") startReaper(pool);
  if (expiry === "quiet") startQuietTimer(pool);
  if (refill === "start" || refill === "borrow") pool.refill();
  if (setup.serverTimeoutMs > 0) startServerTimeout(pool);
  return pool;
}
