import { requestShare } from "#lib/connections/request-share.ts";
import { fromColumns } from "#lib/model/client-columns.ts";
import type { ReportedPool } from "#lib/model/pool-usage.ts";
import { HOUR, SECOND, type TimeRange } from "#lib/model/time.ts";
import { appHosts, type Load, sustainedPeak } from "#lib/pool/observed.ts";
import { type PoolStart, startingPoint } from "#lib/pool/starting-point.ts";
import type { Database } from "#lib/store/database.ts";
import { readFindings } from "#lib/store/findings.ts";
import { LONGEST_GAP_MS } from "#lib/store/pool-usage.ts";
import { readCommandWindows, readSamples } from "#lib/store/readings.ts";
import type { HistoryReader } from "./history.ts";
import { poolsOf } from "./pool-usage.ts";
import type { Threads } from "./threads.ts";

const MOST_OFFERED = 200;
/** Command statistics are read less often than samples, and are dated by their end. */
const STATISTICS_LAG_MS = 5 * SECOND;

/** Traffic and churn each at their worst, since churn may begin while traffic stays flat. */
async function readPeakLoad(db: Database, nodeId: number, { from, to }: TimeRange): Promise<Load | null> {
  const samples = await readSamples(db, nodeId, { from: Math.max(from, to - HOUR), to });
  const busiest = sustainedPeak(samples, "commandsPerSecond");
  if (!busiest) return null;
  const windows = await readCommandWindows(db, nodeId, { from: busiest.from, to: busiest.to + STATISTICS_LAG_MS });
  const churn = sustainedPeak(samples, "newConnectionsPerSecond")?.rate ?? 0;
  return { requests: busiest.rate * requestShare(windows), churn };
}

/** Fills the pool lab in from what a node did in a range, for one address or one reporting pool. */
export function createPoolStart(db: Database, threads: Threads, history: HistoryReader) {
  return async (nodeId: number, range: TimeRange, asked: PoolStart["subject"]): Promise<PoolStart> => {
    const [status] = await threads.collector.statuses([nodeId]);
    const pools = await poolsOf(db, nodeId, range.from);
    const pool = pools.find(({ id, host }) => (asked.pool ? id === asked.pool : !asked.host || host === asked.host));
    const list = await history.clientList(nodeId, range.to);
    // What the overview says now comes first, so that the lab agrees with it.
    const open = status?.findings.filter(({ lastSeen }) => lastSeen <= range.to + SECOND) ?? [];
    const churnFindings = [...open, ...(await readFindings(db, nodeId, range))].filter(
      ({ rule }) => rule === "connection-churn",
    );
    const named = pool?.host ?? (asked.host || churnFindings[0]?.host);
    const hosts = appHosts(list ? fromColumns(JSON.parse(list)).clients : [], pool ? null : named);
    const host = named ?? hosts[0]?.host;
    // Pools that a deploy has replaced are not part of the fleet.
    const isPeer = ({ service, at }: ReportedPool) =>
      service === pool?.service && Math.abs(at - pool.at) <= LONGEST_GAP_MS;
    const prefill = startingPoint({
      hosts,
      host,
      churnFindings,
      load: await readPeakLoad(db, nodeId, range),
      maxclients: status?.latest?.maxClients ?? null,
      timeoutSeconds: status?.timeoutSeconds ?? null,
      reported: pool && { pool, service: pools.filter(isPeer) },
    });
    return {
      prefill,
      subject: pool ? { pool: pool.id } : { host },
      hosts: hosts.filter((offered, rank) => rank < MOST_OFFERED || offered.host === host),
      pools: pools.filter((offered, rank) => rank < MOST_OFFERED || offered === pool),
    };
  };
}
