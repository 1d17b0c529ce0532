import { SECOND } from "#lib/model/time.ts";
import { Clock } from "./clock.ts";
import type { Connection, PoolSetup } from "./pool.ts";
import { startPool } from "./upkeep.ts";

/** Done in this order. `until` is seconds from the start; a `burst` borrows that many and returns them all. */
export type Move = { until?: number; borrow?: number; giveBack?: number; burst?: number };

export type PoolState = Record<
  "open" | "inUse" | "idle" | "waiting" | "created" | "destroyed" | "failed" | "pings",
  number
>;

/** Plays exact moves on a pool whose connects are instant, and gives its state after each. */
export function playScript(setup: Omit<PoolSetup, "connectMs">, moves: Move[]): PoolState[] {
  const clock = new Clock();
  const borrowed: Connection[] = [];
  const pool = startPool({ ...setup, connectMs: 0 }, clock, (connection) => borrowed.push(connection));
  function borrow(count: number) {
    for (let i = 0; i < count; i++) pool.borrow();
    clock.runUntil(clock.now);
  }
  function giveBack(count: number) {
    for (const connection of borrowed.splice(0, count)) pool.giveBack(connection);
    clock.runUntil(clock.now);
  }
  return moves.map((move) => {
    clock.runUntil(move.until === undefined ? clock.now : move.until * SECOND);
    borrow(move.borrow ?? move.burst ?? 0);
    giveBack(move.giveBack ?? move.burst ?? 0);
    const waiting = pool.countWaiting();
    const { created, destroyed, failed, pings } = pool.tally;
    const { open, inUse, idle, dead } = pool;
    return { open: open - dead, inUse, idle: idle.length, waiting, created, destroyed, failed, pings };
  });
}
