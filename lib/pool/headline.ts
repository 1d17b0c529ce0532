import { formatCount, formatNumber, formatPercent } from "#lib/model/format.ts";
import type { Calculation } from "./calculate.ts";
import { ALL_CLIENTS, hasPool } from "./clients.ts";
import type { PoolInputs } from "./inputs.ts";
import type { Outcome } from "./sim/simulate.ts";

/** The answer in one sentence. */
export function headline({ client, maxclients }: PoolInputs, { needed, fleet }: Calculation): string {
  if (!hasPool(client)) return `${ALL_CLIENTS[client].label} needs no pool size.`;
  const pool = `a pool of ${formatCount(needed, "connection")}`;
  if (fleet.fits) return `Give each process ${pool}.`;
  return `Each process needs ${pool}, and the fleet's ${formatNumber(fleet.total)} do not fit under maxclients ${formatNumber(maxclients)}.`;
}

function describe({ overloaded, createdPerSecond, failedShare }: Outcome): string {
  if (overloaded) return "cannot keep up, and its queue grows without end";
  const opens =
    createdPerSecond === 0 ? "no new connections" : `${formatCount(createdPerSecond, "connection")} a second`;
  return `opens ${opens}${failedShare > 0 ? ` and fails ${formatPercent(failedShare)} of requests` : ""}`;
}

export const contrast = (current: Outcome, recommended: Outcome) =>
  `The current pool ${describe(current)}. The recommended one ${describe(recommended)}.`;

export const budgetVerdict = (total: number, { maxclients }: PoolInputs) =>
  `${formatNumber(total)}, which ${total <= maxclients ? "fits" : "does not fit"} under maxclients ${formatNumber(maxclients)}`;
