import { formatCount, formatNumber, formatPercent } from "#lib/model/format.ts";
import { sumOf } from "#lib/model/math.ts";
import { fleetRate, processCount } from "./formula.ts";
import type { PoolInputs } from "./inputs.ts";
import { peakDemand, sizeNeeded, waitingShare } from "./queueing.ts";
import { parseServices, type Service } from "./services.ts";

/** Every pool counted full, which is what happens when Redis stalls. */
export type FleetBudget = { lines: Service[]; total: number; fits: boolean };

const extraInDeploy = ({ instances, processesPerInstance, deployOverlapPercent }: PoolInputs) =>
  Math.ceil((instances * deployOverlapPercent) / 100) * processesPerInstance;

export function fleetBudget(inputs: PoolInputs, maxTotal: number): FleetBudget {
  const lines = [
    { name: "This service", processes: processCount(inputs), maxTotal },
    { name: "Extra during a deploy", processes: extraInDeploy(inputs), maxTotal },
    ...(parseServices(inputs.otherServices) ?? []),
  ].filter(({ processes }) => processes > 0);
  const total = sumOf(lines, (line) => line.processes * line.maxTotal);
  return { lines, total, fits: total <= inputs.maxclients };
}

/** The most instances that carry the same total traffic and fit. Fewer, busier pools need less spare room. */
function instancesThatFit(inputs: PoolInputs): { instances: number; size: number } | undefined {
  const sameTraffic = { ...inputs, rateScope: "fleet" as const, qps: fleetRate(inputs) };
  // Stepping down by a twentieth bounds the work for any fleet.
  for (let instances = inputs.instances - 1; instances >= 1; instances = Math.floor(instances * 0.95)) {
    const smaller = { ...sameTraffic, instances };
    const { meanInUse } = peakDemand(smaller);
    if (meanInUse > 5000 || !fleetBudget(smaller, meanInUse).fits) continue;
    const size = sizeNeeded(smaller);
    if (fleetBudget(smaller, size).fits) return { instances, size };
  }
}

/** What can be done when pools of `size` do not fit under maxclients. */
export function* waysToFit(inputs: PoolInputs, size: number): Generator<string> {
  yield `Raise maxclients to ${formatNumber(fleetBudget(inputs, size).total)}, with the open-files limit 32 above it.`;
  const demand = peakDemand(inputs);
  const room = inputs.maxclients - fleetBudget(inputs, 0).total;
  const capped = Math.floor(room / (processCount(inputs) + extraInDeploy(inputs)));
  if (capped > demand.meanInUse) {
    yield `Cap each pool at ${formatNumber(capped)}, and accept that ${formatPercent(waitingShare(demand, capped))} of requests wait.`;
  }
  if (fleetBudget({ ...inputs, deployOverlapPercent: 0 }, size).fits) {
    yield "Deploy without overlap: stop each old instance before its replacement starts.";
  }
  const fewer = instancesThatFit(inputs);
  if (fewer) {
    yield `Carry the same traffic on ${formatCount(fewer.instances, "instance")} with pools of ${formatNumber(fewer.size)}.`;
  }
  yield "Share connections through a multiplexing client or a proxy, or move some of the traffic to another Redis.";
}
