import { SECOND } from "#lib/model/time.ts";
import { meanInUse, ratePerProcess } from "#lib/pool/formula.ts";
import type { PoolInputs } from "#lib/pool/inputs.ts";
import { limitOf, type PoolSettings } from "#lib/pool/settings.ts";
import type { Plan } from "./plan.ts";
import type { PoolSetup } from "./pool.ts";
import { Tally } from "./tally.ts";
import { startTraffic } from "./traffic.ts";

/** Waits are those of the requests that were served, connecting included. */
export type Outcome = {
  createdPerSecond: number;
  failedShare: number;
  /** The share of requests that found the pool full. */
  exhaustedShare: number;
  meanWaitMs: number | null;
  p99WaitMs: number | null;
  peakOpen: number;
  /** The queue grows without end, so waits have no mean. */
  overloaded: boolean;
};

/** One slice of a run: the peaks of `inUse` and `waiting`, and `idle` at its end. */
type Moment = { seconds: number; inUse: number; idle: number; waiting: number; opened: number };

export type Run = { outcome: Outcome; timeline: Moment[] };

/** Work that pauses often, so that a worker can drop it when the inputs change. */
export type Task<T> = Generator<void, T, void>;

export function finish<T>(task: Task<T>): T {
  for (;;) {
    const step = task.next();
    if (step.done) return step.value;
  }
}

const SLICES = 60;

/**
 * A blocking pool that cannot keep up queues until requests reach maxWait, which may take longer than any run.
 * Where it does, the steady state is known without one.
 */
function saturation(inputs: PoolInputs, settings: PoolSettings, warmupMs: number): Partial<Outcome> {
  const qps = ratePerProcess(inputs);
  const { maxTotal, maxWaitMs, blockWhenExhausted } = settings;
  const drains = inputs.scenario === "leak" && maxTotal > 0;
  const capacity = drains ? 0 : limitOf(maxTotal) / meanInUse(qps, inputs.holdMs);
  if (!blockWhenExhausted || capacity > 1) return {};
  if (maxWaitMs < 0) return { overloaded: true, exhaustedShare: 1, meanWaitMs: null, p99WaitMs: null };
  // The queue fills by the excess of arrivals or, where there is little, by chance alone.
  const fillMs = Math.min(maxWaitMs / (1 - capacity), (maxWaitMs ** 2 * qps) / SECOND / (inputs.burst + 1));
  if (inputs.scenario !== "steady" || !(fillMs > warmupMs)) return {};
  return { exhaustedShare: 1, failedShare: 1 - capacity, meanWaitMs: maxWaitMs, p99WaitMs: maxWaitMs };
}

/** The same inputs and seed always give the same run. */
export function* simulate(inputs: PoolInputs, setup: PoolSetup, plan: Plan, seed = 1): Task<Run> {
  const peak = { inUse: 0, waiting: 0, open: 0 };
  function onChange() {
    peak.inUse = Math.max(peak.inUse, pool.inUse);
    peak.waiting = Math.max(peak.waiting, pool.countWaiting());
    peak.open = Math.max(peak.open, pool.open - pool.dead);
  }
  const pool = startTraffic(inputs, setup, { eventAt: plan.eventAt, seed, onChange });
  for (let slice = 1; slice <= SLICES; slice++) yield pool.clock.runUntil((plan.warmupMs * slice) / SLICES);

  pool.countWaiting();
  const tally = new Tally();
  pool.tally = tally;
  peak.open = 0;
  const sliceSeconds = plan.measuredMs / SLICES / SECOND;
  const timeline: Moment[] = [];
  for (let slice = 1; slice <= SLICES; slice++) {
    const createdBefore = tally.created;
    peak.inUse = pool.inUse;
    peak.waiting = pool.countWaiting();
    yield pool.clock.runUntil(plan.warmupMs + slice * sliceSeconds * SECOND);
    onChange();
    const opened = (tally.created - createdBefore) / sliceSeconds;
    const { inUse, waiting } = peak;
    timeline.push({ seconds: slice * sliceSeconds, inUse, idle: pool.idle.length - pool.dead, waiting, opened });
  }

  const outcome = {
    createdPerSecond: (tally.created * SECOND) / plan.measuredMs,
    failedShare: tally.failed / Math.max(1, tally.failed + tally.served),
    exhaustedShare: tally.exhausted / Math.max(1, tally.requests),
    meanWaitMs: tally.waitedMs / Math.max(1, tally.served),
    p99WaitMs: tally.waitPercentile(0.99),
    peakOpen: peak.open,
    overloaded: false,
  };
  return { outcome: { ...outcome, ...saturation(inputs, setup.settings, plan.warmupMs) }, timeline };
}
