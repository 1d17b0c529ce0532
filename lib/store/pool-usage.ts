import {
  type PoolReport,
  type RatedReport,
  type ReportedPool,
  USE_FIGURES,
  type UsageSeries,
  type UseFigure,
} from "#lib/model/pool-usage.ts";
import type { Line } from "#lib/model/sample.ts";
import { ceilTo, floorTo, SECOND, type TimeRange } from "#lib/model/time.ts";
import type { Database } from "./database.ts";

export const MAX_POOLS = 2000;
export const CHART_POINTS = 300;
/** A report is drawn back to the one before, unless so long passed that reports were missed. */
export const LONGEST_GAP_MS = 90 * SECOND;

const toPool = ({
  id,
  nodeId,
  at,
  report,
}: {
  id: number;
  nodeId: number;
  at: number;
  report: string;
}): ReportedPool => ({
  ...JSON.parse(report),
  id,
  nodeId,
  at,
});

export async function findPool(db: Database, nodeId: number, { service, host, process }: PoolReport) {
  const where = { nodeId_service_host_process: { nodeId, service, host, process } };
  const row = await db.read.reportedPool.findUnique({ where });
  return row && toPool(row);
}

const reportingSince = (nodeIds: number[], since: number) => ({ nodeId: { in: nodeIds }, at: { gte: since } });

export const countPools = (db: Database, nodeIds: number[], since: number) =>
  db.read.reportedPool.count({ where: reportingSince(nodeIds, since) });

export async function listPools(db: Database, nodeIds: number[], since: number): Promise<ReportedPool[]> {
  const where = reportingSince(nodeIds, since);
  return (await db.read.reportedPool.findMany({ where, orderBy: { at: "desc" }, take: MAX_POOLS })).map(toPool);
}

/** `from` is when the pool reported before. */
export function saveReport(db: Database, nodeId: number, report: RatedReport, { from, to: at }: TimeRange) {
  const { service, host, process, active, idle, waiting, createdPerSecond, borrowedPerSecond, meanHoldMs } = report;
  const key = { nodeId, service, host, process };
  const update = { at, report: JSON.stringify(report) };
  const use = { active, idle, waiting, createdPerSecond, borrowedPerSecond, meanHoldMs };
  const since = at - from <= LONGEST_GAP_MS ? from : at;
  return db.write(async ({ reportedPool, poolUse }) => {
    const where = { nodeId_service_host_process: key };
    const { id: poolId } = await reportedPool.upsert({ where, create: { ...key, ...update }, update });
    await poolUse.create({ data: { poolId, at, nodeId, since, ...use } });
  });
}

type Bucket = { point: number; since: number } & Record<`${"AVG" | "MAX"} ${UseFigure}`, number | null>;

const AGGREGATES = USE_FIGURES.flatMap((figure) =>
  ["AVG", "MAX"].map((aggregate) => `${aggregate}("${figure}") AS "${aggregate} ${figure}"`),
);
const BUCKETS = `SELECT CAST((at - ?) / ? AS INTEGER) AS point, MIN(since) AS since, ${AGGREGATES.join(", ")}
  FROM "PoolUse" WHERE "poolId" = ? AND at BETWEEN ? AND ? GROUP BY point ORDER BY point DESC`;

export async function readUsage(db: Database, poolId: number, range: TimeRange): Promise<UsageSeries> {
  const stepMs = Math.max(SECOND, ceilTo((range.to - range.from) / CHART_POINTS, SECOND));
  const from = floorTo(range.from, stepMs);
  const length = Math.floor((range.to - from) / stepMs) + 1;
  const buckets = await db.read.$queryRawUnsafe<Bucket[]>(
    BUCKETS,
    from,
    stepMs,
    poolId,
    from,
    range.to + LONGEST_GAP_MS,
  );
  const points = new Array<Bucket | null>(length).fill(null);
  // Latest first, so that a point's own reports replace those drawn back over it.
  for (const bucket of buckets) {
    points.fill(bucket, Math.max(0, Math.floor((Number(bucket.since) - from) / stepMs)), Number(bucket.point) + 1);
  }
  // The next report is not due yet, which is no gap.
  const reported = points.findLastIndex(Boolean) + 1;
  if (reported > 0 && (length - reported) * stepMs <= LONGEST_GAP_MS) points.length = reported;
  const lines = (aggregate: "AVG" | "MAX") =>
    Object.fromEntries(
      USE_FIGURES.map((figure) => {
        const values = points.map((bucket) => bucket?.[`${aggregate} ${figure}`] ?? null);
        return [figure, values.map((value) => (value === null ? null : Number(Number(value).toPrecision(4))))];
      }),
    ) as Record<UseFigure, Line>;
  return { from, stepMs, mean: lines("AVG"), max: lines("MAX") };
}

export const findUsageToken = (db: Database, where: { serverId: string } | { tokenHash: string }) =>
  db.read.usageToken.findUnique({ where, omit: { tokenHash: true } });

export function saveUsageToken(db: Database, serverId: string, tokenHash: string) {
  const update = { tokenHash, createdAt: Date.now() };
  return db.write(({ usageToken }) =>
    usageToken.upsert({ where: { serverId }, create: { serverId, ...update }, update }),
  );
}

export const deleteUsageToken = (db: Database, serverId: string) =>
  db.write(({ usageToken }) => usageToken.deleteMany({ where: { serverId } }));
