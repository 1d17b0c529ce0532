import type { Finding, Severity } from "#lib/model/finding.ts";
import { formatMilliseconds, formatNumber } from "#lib/model/format.ts";
import type { InputName, PoolInputs } from "./inputs.ts";

/** A finding about a pool, and the input that it is about. */
export type PoolFinding = Finding & { field: InputName };

export const poolFinding = (
  rule: string,
  severity: Severity,
  field: InputName,
  summary: string,
  fix: string,
): PoolFinding => ({ rule, severity, field, summary, fix, evidence: [], magnitude: 0 });

/** Pools write "no limit" as -1. */
export const limitOf = (setting: number) => (setting < 0 ? Number.POSITIVE_INFINITY : setting);

const LONG_WAIT_MS = 5000;

type Settings = Pick<PoolInputs, "maxTotal" | "maxIdle" | "minIdle" | "maxWaitMs" | "blockWhenExhausted">;

function* reviewIdle({ maxTotal, maxIdle, minIdle }: Settings) {
  const kept = Math.min(limitOf(maxIdle), limitOf(maxTotal));
  if (limitOf(maxIdle) < limitOf(maxTotal)) {
    yield poolFinding(
      "pool-max-idle",
      "warning",
      "maxIdle",
      `maxIdle is ${formatNumber(maxIdle)} while maxTotal is ${maxTotal < 0 ? "unlimited" : formatNumber(maxTotal)}, so a burst opens connections and then throws them away.`,
      "Set maxIdle equal to maxTotal.",
    );
  }
  if (minIdle > kept) {
    yield poolFinding(
      "pool-min-idle",
      "warning",
      "minIdle",
      `minIdle is ${formatNumber(minIdle)}, but the pool never keeps more than ${formatNumber(kept)} idle.`,
      `Lower minIdle to ${formatNumber(kept)} or less.`,
    );
  } else if (Number.isFinite(kept) && minIdle < kept / 2) {
    yield poolFinding(
      "pool-cold-start",
      "info",
      "minIdle",
      `With minIdle at ${formatNumber(minIdle)}, the first burst after a quiet spell has to open its connections.`,
      "The usual advice is between half of maxIdle and all of it. Pair it with soft eviction: hard eviction ignores minIdle, and closes and reopens those connections.",
    );
  }
}

function* reviewWaiting({ maxTotal, maxWaitMs, blockWhenExhausted }: Settings) {
  if (maxTotal < 0 || !blockWhenExhausted || limitOf(maxWaitMs) <= LONG_WAIT_MS) return;
  yield poolFinding(
    "pool-max-wait",
    "warning",
    "maxWaitMs",
    `maxWait is ${maxWaitMs < 0 ? "unlimited" : formatMilliseconds(maxWaitMs)}, so when the pool runs dry threads hang with no error.`,
    "Set maxWait to about the connect timeout, such as 2 s.",
  );
}

/** What is wrong with the settings, whatever the traffic. */
export const reviewSettings = (settings: Settings): PoolFinding[] => [
  ...reviewIdle(settings),
  ...reviewWaiting(settings),
];
