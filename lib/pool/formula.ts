import type { PoolInputs } from "./inputs.ts";

type Rate = Pick<PoolInputs, "qps" | "rateScope" | "instances">;

export const ratePerProcess = ({ qps, rateScope, instances }: Rate) => (rateScope === "fleet" ? qps / instances : qps);

export const fleetRate = ({ qps, rateScope, instances }: Rate) => (rateScope === "fleet" ? qps : qps * instances);

/** Little's law, rounded so that 3,000 × 1.1 ms is 3.3 and not a hair more. */
export const meanInUse = (qps: number, holdMs: number) => Number(((qps * holdMs) / 1000).toPrecision(12));

export type Formula = { meanInUse: number; connections: number; fleetConnections: number; fitsMaxclients: boolean };

/** The familiar sum: rate × time, times the number of processes, against maxclients. */
export function familiarFormula(inputs: PoolInputs): Formula {
  const mean = meanInUse(ratePerProcess(inputs), inputs.holdMs);
  const connections = Math.ceil(mean);
  const fleetConnections = connections * inputs.instances;
  return { meanInUse: mean, connections, fleetConnections, fitsMaxclients: fleetConnections <= inputs.maxclients };
}
