import type { PoolInputs } from "./inputs.ts";

export const processCount = ({ instances, processesPerInstance }: PoolInputs) => instances * processesPerInstance;

export const ratePerProcess = (inputs: PoolInputs) =>
  inputs.rateScope === "fleet" ? inputs.qps / processCount(inputs) : inputs.qps;

export const fleetRate = (inputs: PoolInputs) =>
  inputs.rateScope === "fleet" ? inputs.qps : inputs.qps * processCount(inputs);

/** The rate that one pool must be sized for. */
export const peakRate = (inputs: PoolInputs) =>
  ratePerProcess(inputs) * (inputs.scenario === "spike" ? inputs.spikeFactor : 1);

export const leakedPerSecond = (inputs: PoolInputs) => (ratePerProcess(inputs) * inputs.leakPercent) / 100;

/** Little's law, rounded so that 3,000 × 1.1 ms is 3.3 and not a hair more. */
export const meanInUse = (qps: number, holdMs: number) => Number(((qps * holdMs) / 1000).toPrecision(12));

export type Formula = { meanInUse: number; connections: number; fleetConnections: number; fitsMaxclients: boolean };

/** The familiar sum: rate × time, times the number of processes, against maxclients. */
export function familiarFormula(inputs: PoolInputs): Formula {
  const mean = meanInUse(ratePerProcess(inputs), inputs.holdMs);
  const connections = Math.ceil(mean);
  const fleetConnections = connections * processCount(inputs);
  return { meanInUse: mean, connections, fleetConnections, fitsMaxclients: fleetConnections <= inputs.maxclients };
}
