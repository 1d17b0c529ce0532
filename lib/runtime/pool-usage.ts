import { RateLimiterMemory } from "rate-limiter-flexible";
import { bearerTokenIn } from "#lib/auth/bearer.ts";
import { found, UserError } from "#lib/model/errors.ts";
import { formatNumber } from "#lib/model/format.ts";
import type { PoolReport, PoolUsage } from "#lib/model/pool-usage.ts";
import { MINUTE, type TimeRange } from "#lib/model/time.ts";
import { mostTroubledFirst, withRates } from "#lib/pool/reports.ts";
import { PRIMARY_ID } from "#lib/redis/sentinel.ts";
import type { Database } from "#lib/store/database.ts";
import { hashOf, newSecret } from "#lib/store/ids.ts";
import * as store from "#lib/store/pool-usage.ts";
import { familyOf, findServer, listNodes, type StoredNode } from "#lib/store/servers.ts";
import type { Clusters } from "./clusters.ts";
import type { HistoryReader } from "./history.ts";
import type { Servers } from "./servers.ts";

const SERIES_POINTS = store.CHART_POINTS + 10;
const REPORTS_PER_SECOND = 200;
/** A pool that has been silent for this long is gone, and frees its place. */
const POOL_GONE_MS = 10 * MINUTE;

function limit(perSecond: number, message: string) {
  const limiter = new RateLimiterMemory({ points: perSecond, duration: 1 });
  return (key: string) => limiter.consume(key).catch(() => Promise.reject(new UserError("rate_limited", message)));
}

/** Where a report is filed. Only a cluster has pools for each node: elsewhere a pool follows the primary. */
function place({ node, ...report }: PoolReport, nodes: StoredNode[]): { nodeId: number; report: PoolReport } {
  const home = found(nodes[0], "server");
  if (!node || !home.memberId || home.memberId === PRIMARY_ID) return { nodeId: home.id, report };
  const named = nodes.find(({ address, announced, leftAt }) => leftAt === null && [address, announced].includes(node));
  if (!named) throw new UserError("invalid_input", "node: no node of this cluster has that address.");
  return { nodeId: named.id, report: { ...report, node } };
}

/** Most troubled first: those that name this node or none, or with `ofEveryNode` all of its server's. */
export async function poolsOf(db: Database, nodeId: number, since: number, ofEveryNode = false) {
  const { homeId, nodeIds } = await familyOf(db, nodeId);
  const pools = await store.listPools(db, ofEveryNode ? nodeIds : [homeId, nodeId], since);
  return pools.filter((pool) => ofEveryNode || !pool.node || pool.nodeId === nodeId).sort(mostTroubledFirst);
}

/** What applications report of their own pools. */
export function createPoolUsage(db: Database, history: HistoryReader, servers: Servers, clusters: Clusters) {
  const known = async (serverId: string) => found(await findServer(db, serverId), "server").id;
  const limitServer = limit(
    REPORTS_PER_SECOND,
    `A server takes ${REPORTS_PER_SECOND} reports a second. Report less often.`,
  );
  const limitPool = limit(1, "A pool may report once a second. Give each pool on a host its own `process`.");

  return {
    /** Replaces the server's token, if it had one. */
    async issueToken(serverId: string) {
      const token = `pgu_${newSecret()}`;
      await store.saveUsageToken(db, await known(serverId), hashOf(token));
      return { token };
    },
    revokeToken: async (serverId: string) => void (await store.deleteUsageToken(db, await known(serverId))),
    async describeToken(serverId: string) {
      const issued = await store.findUsageToken(db, { serverId: await known(serverId) });
      return { createdAt: issued?.createdAt ?? null };
    },

    /** The id of the server that a request may report for. */
    async admit(headers: Headers): Promise<string> {
      const token = bearerTokenIn(headers) ?? "";
      const issued = await store.findUsageToken(db, { tokenHash: hashOf(token) });
      if (!issued) throw new UserError("unauthorized", "Send the reporting token from the server's Pool tab.");
      await limitServer(issued.serverId);
      return issued.serverId;
    },

    async record(serverId: string, given: PoolReport): Promise<void> {
      const nodes = await listNodes(db, serverId);
      const { nodeId, report } = place(given, nodes);
      await limitPool(JSON.stringify([nodeId, report.service, report.host, report.process]));
      const now = Date.now();
      const before = await store.findPool(db, nodeId, report);
      const nodeIds = nodes.map(({ id }) => id);
      if (!before && (await store.countPools(db, nodeIds, now - POOL_GONE_MS)) >= store.MAX_POOLS) {
        throw new UserError(
          "too_large",
          `A server takes reports from ${formatNumber(store.MAX_POOLS)} pools at a time.`,
        );
      }
      await store.saveReport(db, nodeId, withRates(report, now, before), { from: before?.at ?? now, to: now });
    },

    /** The pools that have reported since the range began, and the history of one: `poolId`, or the most troubled. */
    async read(ref: string, node: number | undefined, range: TimeRange, poolId?: number): Promise<PoolUsage> {
      const { nodeId } = await servers.node(ref, node);
      const isWholeCluster = servers.shards(ref, node).length > 0;
      const pools = await poolsOf(db, nodeId, range.from, isWholeCluster);
      const pool = pools.find(({ id }) => id === poolId) ?? pools[0];
      const shown = pool ? { pool, usage: await store.readUsage(db, pool.id, range) } : null;
      const series =
        isWholeCluster && !pool?.node
          ? (await clusters.history(ref, range, SERIES_POINTS)).series
          : await history.series(pool?.node ? pool.nodeId : nodeId, range, SERIES_POINTS);
      return { pools, shown, series };
    },
  };
}
