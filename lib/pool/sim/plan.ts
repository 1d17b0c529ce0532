import { SECOND } from "#lib/model/time.ts";
import type { PoolClient } from "#lib/pool/clients.ts";
import { leakedPerSecond, meanInUse, peakRate, ratePerProcess } from "#lib/pool/formula.ts";
import type { PoolInputs } from "#lib/pool/inputs.ts";
import { limitOf, type PoolSettings } from "#lib/pool/settings.ts";
import type { PoolSetup } from "./pool.ts";
import { upkeepRunsPerSecond } from "./upkeep.ts";

/** A run warms up unmeasured, then measures. A spike, stall or leak starts at `eventAt`, from the very start. */
export type Plan = { warmupMs: number; measuredMs: number; eventAt: number };

/** How many requests to aim for, and the longest time worth simulating. */
export type Effort = { requests: number; longestMs: number };

/** No input makes a run take more steps than about this. */
const MOST_STEPS = 3_000_000;
const LEAK_STEPS = 400_000;
const WARMUP_SHARE = 0.25;

export const setupOf = (inputs: PoolInputs, client: PoolClient, settings: PoolSettings): PoolSetup => ({
  client,
  settings,
  connectMs: inputs.connectMs,
  serverTimeoutMs: inputs.serverTimeoutSeconds * SECOND,
});

function stepsPerSecond(inputs: PoolInputs, setup: PoolSetup): number {
  const { maxTotal, maxIdle, minIdle } = setup.settings;
  const longestHold = inputs.holdMs + inputs.connectMs + (inputs.scenario === "stall" ? inputs.eventMs : 0);
  const busiest = 2 * meanInUse(peakRate(inputs), longestHold) + 3 * inputs.burst + minIdle;
  const idle = Math.min(limitOf(maxTotal), limitOf(maxIdle), busiest);
  return ratePerProcess(inputs) + upkeepRunsPerSecond(setup) * (1 + idle);
}

/** Failures and waits are averaged over the run, so around an event its length must not depend on the effort. */
function eventSpan(inputs: PoolInputs, setups: PoolSetup[], stepMs: number): number | undefined {
  if (inputs.scenario === "steady") return undefined;
  if (inputs.scenario !== "leak") return 4 * inputs.eventMs;
  const largest = Math.max(1, ...setups.map(({ settings }) => settings.maxTotal));
  return Math.min((2 * largest * SECOND) / leakedPerSecond(inputs), LEAK_STEPS * stepMs);
}

/** One plan for all the pools to be compared, so that they meet the same requests. */
export function planRun(inputs: PoolInputs, setups: PoolSetup[], { requests, longestMs }: Effort): Plan {
  const stepMs = SECOND / Math.max(...setups.map((setup) => stepsPerSecond(inputs, setup)));
  const burstGapMs = (inputs.burst * SECOND) / ratePerProcess(inputs);
  const enough = Math.max(12 * (inputs.holdMs + inputs.connectMs), 50 * burstGapMs);
  const wanted = eventSpan(inputs, setups, stepMs) ?? Math.min(requests * stepMs, longestMs);
  const measuredMs = Math.min(Math.max(wanted, enough), MOST_STEPS * stepMs);
  const warmupMs = measuredMs * WARMUP_SHARE;
  return { warmupMs, measuredMs, eventAt: warmupMs + measuredMs / 4 };
}
