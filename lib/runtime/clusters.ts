import { addChurn } from "#lib/connections/churn-over-time.ts";
import { addHosts, addSeries } from "#lib/connections/whole-cluster.ts";
import type { Recording } from "#lib/model/incident.ts";
import { eventOnNode, type Series } from "#lib/model/sample.ts";
import { SECOND, type TimeRange } from "#lib/model/time.ts";
import type { Database } from "#lib/store/database.ts";
import { readHistory } from "#lib/store/history.ts";
import { listNodes } from "#lib/store/servers.ts";
import { readSettings } from "#lib/store/settings.ts";
import { createClusterKeys } from "./cluster-keys.ts";
import type { createKeys } from "./keys.ts";
import type { Servers } from "./servers.ts";
import type { Threads } from "./threads.ts";

/** Fewer than for one node, since every node is read. */
const CHART_POINTS = 460;
const MOST_SLOW_COMMANDS = 200;

export type Clusters = ReturnType<typeof createClusters>;

/** A server's nodes taken together. */
export function createClusters(
  db: Database,
  { collector }: Threads,
  servers: Servers,
  keys: ReturnType<typeof createKeys>,
) {
  return {
    keys: createClusterKeys(servers, keys),

    /** Nodes that have left count for the time that they were there. */
    async history(ref: string, range: TimeRange, maxPoints = CHART_POINTS): Promise<Recording> {
      const nodes = (await listNodes(db, (await servers.status(ref)).id)).filter(
        ({ leftAt }) => (leftAt ?? range.from) >= range.from,
      );
      const readAt = (sampleSeconds: number) =>
        Array.fromAsync(nodes, async ({ id, address }) => ({
          address,
          ...(await readHistory(db, id, range, { maxPoints, sampleSeconds })),
        }));
      let parts = await readAt((await readSettings(db)).sampleSeconds);
      // An older node may have only rollups left for the range.
      const steps = new Set(parts.map(({ series }) => series.stepMs));
      if (steps.size > 1) parts = await readAt(Math.max(...steps) / SECOND);
      return {
        series: addSeries(parts.map(({ series }) => series) as [Series, ...Series[]]),
        events: parts
          .flatMap(({ address, events }) => events.map((event) => eventOnNode(event, address)))
          .sort((a, b) => a.at - b.at),
        slowCommands: parts
          .flatMap(({ slowCommands }) => slowCommands)
          .sort((a, b) => b.microseconds - a.microseconds)
          .slice(0, MOST_SLOW_COMMANDS),
        churn: addChurn(parts),
        triage: null,
      };
    },

    /** From the latest client list of each node that is up. */
    async hosts(ref: string) {
      const nodes = (await servers.status(ref)).nodes.filter(({ state }) => state.kind === "up");
      // A node at a time, so that sampling goes on in between.
      const lists = (await Array.fromAsync(nodes, ({ id }) => collector.hostsOn(id))).filter((list) => list !== null);
      return { hosts: addHosts(lists.flat()), nodesListed: lists.length };
    },
  };
}
