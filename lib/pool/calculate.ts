import { worstFirst } from "#lib/model/finding.ts";
import { formatNumber, formatPercent } from "#lib/model/format.ts";
import { type Formula, familiarFormula, fleetRate } from "./formula.ts";
import type { PoolInputs } from "./inputs.ts";
import { sizeForWaitingShare, waitingShare } from "./queueing.ts";
import { limitOf, type PoolFinding, poolFinding, reviewSettings } from "./review.ts";

export const WAITING_GOAL = 0.01;
/** A rule of thumb for one node, without pipelining. */
const COMMANDS_PER_NODE = 100_000;

export type Calculation = {
  formula: Formula;
  /** The share of requests that would wait in a pool of the formula's size. */
  formulaWaitingShare: number;
  /** The size that queueing needs. */
  needed: number;
  findings: PoolFinding[];
};

function* reviewSize(inputs: PoolInputs, { meanInUse }: Formula, needed: number) {
  const { maxTotal, burst } = inputs;
  if (limitOf(maxTotal) >= needed) return;
  const overloaded = maxTotal <= meanInUse;
  const effect = overloaded
    ? `${formatNumber(meanInUse)} connections are needed on average: the pool cannot keep up`
    : `${formatPercent(waitingShare(meanInUse, burst, maxTotal))} of requests find every connection in use`;
  yield poolFinding(
    "pool-too-small",
    overloaded ? "critical" : "warning",
    "maxTotal",
    `maxTotal is ${formatNumber(maxTotal)}, and ${effect}.`,
    `Raise maxTotal to ${formatNumber(needed)}.`,
  );
}

function* reviewFleet(inputs: PoolInputs) {
  const { maxTotal, instances, maxclients, rateScope } = inputs;
  if (limitOf(maxTotal) * instances > maxclients) {
    const reach = maxTotal < 0 ? "any number of" : formatNumber(maxTotal * instances);
    yield poolFinding(
      "pool-over-maxclients",
      "warning",
      "maxTotal",
      `When Redis stalls every pool fills, and the fleet asks for ${reach} connections against a maxclients of ${formatNumber(maxclients)}.`,
      "Lower maxTotal, run fewer processes or raise maxclients.",
    );
  }
  if (fleetRate(inputs) > COMMANDS_PER_NODE) {
    const perProcess = rateScope === "process" && instances > 1;
    yield poolFinding(
      "pool-rate-too-high",
      "warning",
      "qps",
      `The fleet would send ${formatNumber(fleetRate(inputs))} commands a second, and one Redis serves roughly ${formatNumber(COMMANDS_PER_NODE)} without pipelining.`,
      `${perProcess ? "Check that the rate is per process and not for the whole fleet. " : ""}No pool size fixes this: pipeline, cache in the application or shard.`,
    );
  }
}

/** Everything that has a closed form, so it is quick enough to run on each keystroke. */
export function calculate(inputs: PoolInputs): Calculation {
  const formula = familiarFormula(inputs);
  const needed = sizeForWaitingShare(formula.meanInUse, inputs.burst, WAITING_GOAL);
  const findings = [...reviewSize(inputs, formula, needed), ...reviewSettings(inputs), ...reviewFleet(inputs)];
  return {
    formula,
    formulaWaitingShare: waitingShare(formula.meanInUse, inputs.burst, formula.connections),
    needed,
    findings: findings.sort(worstFirst),
  };
}
