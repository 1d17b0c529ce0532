import { worstFirst } from "#lib/model/finding.ts";
import { formatDuration, formatNumber, formatPercent } from "#lib/model/format.ts";
import { hasPool, optionName, POOL_CLIENTS, POOLLESS_CLIENTS, type PoolClient } from "./clients.ts";
import { type FleetBudget, fleetBudget, waysToFit } from "./fleet.ts";
import { type Formula, familiarFormula, fleetRate, leakedPerSecond, processCount } from "./formula.ts";
import type { PoolInputs } from "./inputs.ts";
import { type PoolFinding, poolFinding } from "./pool-finding.ts";
import { peakDemand, sizeNeeded, waitingShare } from "./queueing.ts";
import { reviewSettings } from "./review.ts";
import { limitOf } from "./settings.ts";

/** A rule of thumb for one node, without pipelining. */
const COMMANDS_PER_NODE = 100_000;

export type Calculation = {
  formula: Formula;
  /** The share of requests that would wait in a pool of the formula's size. */
  formulaWaitingShare: number;
  /** The size that queueing needs. */
  needed: number;
  /** For pools of that size. `options` is empty when they fit. */
  fleet: FleetBudget & { options: string[] };
  findings: PoolFinding[];
};

function* reviewSize(inputs: PoolInputs, client: PoolClient, needed: number) {
  const { maxTotal, maxclients } = inputs;
  const name = optionName(client, "maxTotal");
  const demand = peakDemand(inputs);
  if (limitOf(maxTotal) < needed) {
    const overloaded = maxTotal <= demand.meanInUse;
    const effect = overloaded
      ? `${formatNumber(demand.meanInUse)} connections are needed on average: the pool cannot keep up`
      : `up to ${formatPercent(waitingShare(demand, maxTotal))} of requests find every connection in use`;
    yield poolFinding(
      "pool-too-small",
      overloaded ? "critical" : "warning",
      "maxTotal",
      `${name} is ${formatNumber(maxTotal)}, and ${effect}.`,
      `Raise ${name} to ${formatNumber(needed)}.`,
    );
  }
  const { total, fits } = fleetBudget(inputs, maxTotal);
  if (maxTotal > 0 && !fits) {
    yield poolFinding(
      "pool-over-maxclients",
      "warning",
      "maxTotal",
      `When Redis stalls every pool fills, and the fleet asks for ${formatNumber(total)} connections against a maxclients of ${formatNumber(maxclients)}.`,
      `Lower ${name}, run fewer processes or raise maxclients.`,
    );
  }
}

function* reviewTraffic(inputs: PoolInputs) {
  if (fleetRate(inputs) > COMMANDS_PER_NODE) {
    const perProcess = inputs.rateScope === "process" && processCount(inputs) > 1;
    yield poolFinding(
      "pool-rate-too-high",
      "warning",
      "qps",
      `The fleet would send ${formatNumber(fleetRate(inputs))} commands a second, and one Redis serves roughly ${formatNumber(COMMANDS_PER_NODE)} without pipelining.`,
      `${perProcess ? "Check that the rate is per process and not for the whole fleet. " : ""}No pool size fixes this: pipeline, cache in the application or shard.`,
    );
  }
  if (inputs.scenario === "leak") {
    const end = inputs.maxTotal < 0 ? "fills maxclients" : "empties the pool";
    const room = inputs.maxTotal < 0 ? inputs.maxclients / processCount(inputs) : inputs.maxTotal;
    yield poolFinding(
      "pool-leak",
      "critical",
      "leakPercent",
      `This leak ${end} in about ${formatDuration(room / leakedPerSecond(inputs))}, and a larger pool only delays that.`,
      "Return the connection on every path: try-with-resources, defer or a with block.",
    );
  }
}

function reviewPool(inputs: PoolInputs, needed: number): PoolFinding[] {
  if (!hasPool(inputs.client)) {
    const { label, fix } = POOLLESS_CLIENTS[inputs.client];
    return [poolFinding("pool-none", "info", "client", `${label} has no pool, so a pool size is not the fix.`, fix)];
  }
  const client = POOL_CLIENTS[inputs.client];
  return [...reviewSize(inputs, client, needed), ...reviewSettings(client, inputs, inputs.serverTimeoutSeconds)];
}

/** Everything that has a closed form, so it is quick enough to run on each keystroke. */
export function calculate(inputs: PoolInputs): Calculation {
  const formula = familiarFormula(inputs);
  const needed = sizeNeeded(inputs);
  const budget = fleetBudget(inputs, needed);
  return {
    formula,
    formulaWaitingShare: waitingShare(peakDemand(inputs), formula.connections),
    needed,
    fleet: { ...budget, options: budget.fits ? [] : [...waysToFit(inputs, needed)] },
    findings: [...reviewPool(inputs, needed), ...reviewTraffic(inputs)].sort(worstFirst),
  };
}
