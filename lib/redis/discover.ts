import { isIP } from "node:net";
import type { Endpoint, Target } from "#lib/model/server.ts";
import type { Member, Topology } from "#lib/model/topology.ts";
import { targetAt } from "./announced.ts";
import { clusterOf, NODES_HIDDEN } from "./cluster.ts";
import { probe, visit } from "./probe.ts";
import { Sentinels } from "./sentinel.ts";

/** `entry` is a data node that answered. `topology` is null for a single server. */
export type Discovery = { entry: Target; topology: Topology | null; problem?: string };

/** Throws a UserError unless the server can be watched. */
export async function discover(target: Target): Promise<Discovery> {
  if (target.sentinel) {
    using sentinels = new Sentinels(target, target.sentinel);
    const topology = await sentinels.read();
    const entry = targetAt(target, (topology.members[0] as Member).endpoint);
    await probe(entry);
    return { entry, topology };
  }
  return visit(target, async (connection, info) => {
    if (info.cluster_enabled !== "1" || target.isAlone) return { entry: target, topology: null };
    const reply = await connection.attempt("CLUSTER", "NODES");
    if (reply === null) return { entry: target, topology: null, problem: NODES_HIDDEN };
    return { entry: target, topology: clusterOf([String(reply)], target) };
  });
}

/** The address that was given is known to work, but a name may lead to another node each time. */
export function endpointFor(target: Target, { isEntry, endpoint }: Member): Endpoint {
  const { host, port, sentinel } = target;
  const isFixed = port === null || isIP(host) > 0 || host === "localhost";
  return isEntry && isFixed && !sentinel ? { host, port } : endpoint;
}
