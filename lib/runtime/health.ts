import { UserError } from "#lib/model/errors.ts";
import type { Health } from "#lib/model/health.ts";
import type { Database } from "#lib/store/database.ts";
import { databaseBytes } from "#lib/store/retention.ts";
import manifest from "#package" with { type: "json" };
import type { Servers } from "./servers.ts";
import type { Threads } from "./threads.ts";

const SHORTEST_CPU_SPAN_MS = 2000;

/** How Poolglass itself is doing. */
export function createHealth(db: Database, servers: Servers, { collector }: Threads) {
  let last = { at: 0, usage: { user: 0, system: 0 }, share: 0 };

  function cpuShare(): number {
    const at = performance.now();
    if (at - last.at < SHORTEST_CPU_SPAN_MS) return last.share;
    const { user, system } = process.cpuUsage(last.usage);
    last = { at, usage: process.cpuUsage(), share: (user + system) / 1000 / (at - last.at) };
    return last.share;
  }

  return {
    async read(): Promise<Health> {
      const fleet = await servers.fleet();
      const nodes = fleet.servers.flatMap(({ id: serverId, name: serverName, nodes }) =>
        nodes.map(({ id: nodeId, address, state }) => ({
          serverId,
          serverName,
          nodeId,
          address,
          problem: "message" in state ? state.message : null,
        })),
      );
      const { delayMs, healths } = await collector.health(nodes.map(({ nodeId }) => nodeId));
      return {
        version: manifest.version,
        uptimeSeconds: process.uptime(),
        memoryBytes: process.memoryUsage.rss(),
        cpuShare: cpuShare(),
        collectorDelayMs: delayMs,
        databaseBytes: await databaseBytes(db),
        storageProblem: fleet.storageProblem,
        nodes: nodes.map((node, index) => ({ ...node, taken: 0, missed: 0, cost: null, ...healths[index] })),
      };
    },

    abilities: (nodeId: number) =>
      collector
        .abilities(nodeId)
        .catch(() =>
          Promise.reject(new UserError("conflict", "Poolglass has no working connection to this server just now.")),
        ),
  };
}
