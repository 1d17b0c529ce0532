import type { PoolReport, RatedReport, ReportedPool } from "#lib/model/pool-usage.ts";
import { SECOND } from "#lib/model/time.ts";

/** Turns a report's counters into rates. One that fell belongs to a pool that restarted. */
export function withRates(report: PoolReport, at: number, before: ReportedPool | null): RatedReport {
  function rate(counter: "created" | "borrowed"): number | null {
    const [earlier, later] = [before?.[counter], report[counter]];
    if (!before || at <= before.at || typeof earlier !== "number" || typeof later !== "number") return null;
    return ((later - earlier) * SECOND) / (at - before.at);
  }
  const rates = { createdPerSecond: rate("created"), borrowedPerSecond: rate("borrowed") };
  const restarted = Object.values(rates).some((value) => value !== null && value < 0);
  return { ...report, ...(restarted ? { createdPerSecond: null, borrowedPerSecond: null } : rates) };
}

/** Pools with waiting requests first, then those that churn most. */
export const mostTroubledFirst = (a: ReportedPool, b: ReportedPool) =>
  b.waiting - a.waiting || (b.createdPerSecond ?? 0) - (a.createdPerSecond ?? 0) || a.id - b.id;
