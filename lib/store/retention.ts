import type { Settings } from "#lib/model/settings.ts";
import { DAY, floorTo, HOUR, MINUTE } from "#lib/model/time.ts";
import type { Database } from "./database.ts";
import type { Prisma } from "./generated/client.ts";
import { pruneIncidents } from "./incidents.ts";
import { thinKeyPoints } from "./key-points.ts";

type HistoryTable = { name: Prisma.ModelName; days: "sampleDays" | "rollupDays"; batch: number; key?: string };

/** In the order in which they give way to the size cap. Batches keep each hold on the write lock short. */
const HISTORY: HistoryTable[] = [
  { name: "ClientList", days: "rollupDays", batch: 20 },
  { name: "SlowCommand", days: "sampleDays", batch: 1000 },
  { name: "ChurnWindow", days: "sampleDays", batch: 1000 },
  { name: "PoolUse", days: "sampleDays", batch: 1000 },
  { name: "ReportedPool", days: "sampleDays", batch: 1000 },
  { name: "SampleBlock", days: "sampleDays", batch: 200 },
  { name: "Rollup", days: "rollupDays", batch: 1000, key: "nodeId, seconds, at" },
  { name: "KeyPoint", days: "rollupDays", batch: 2000 },
  { name: "KeyReport", days: "rollupDays", batch: 20 },
  { name: "FindingSpan", days: "rollupDays", batch: 500 },
  { name: "Event", days: "rollupDays", batch: 1000 },
  { name: "Change", days: "rollupDays", batch: 1000 },
];

/** What is happening now is worth more than a strict cap. */
const NEVER_PRUNED_MS = 10 * MINUTE;
const VACUUM_PAGES = 2000;

/** Deletes the oldest batch of matching rows, and says whether there was any. */
async function deleteBatch(
  db: Database,
  { name, batch, key = "rowid" }: HistoryTable,
  condition: string,
  value: number,
) {
  const oldest = `SELECT ${key} FROM "${name}" WHERE ${condition} ORDER BY at LIMIT ${batch}`;
  const sql = `DELETE FROM "${name}" WHERE (${key}) IN (${oldest})`;
  return (await db.write((transaction) => transaction.$executeRawUnsafe(sql, value))) > 0;
}

async function deleteAll(db: Database, table: HistoryTable, condition: string, value: number): Promise<void> {
  while (await deleteBatch(db, table, condition, value));
}

async function pragma(db: Database, name: "page_count" | "page_size" | "freelist_count"): Promise<number> {
  const [row] = await db.read.$queryRawUnsafe<Record<string, bigint>[]>(`PRAGMA ${name}`);
  return Number(row?.[name]);
}

export async function databaseBytes(db: Database): Promise<number> {
  return ((await pragma(db, "page_count")) - (await pragma(db, "freelist_count"))) * (await pragma(db, "page_size"));
}

/** Of each node's lists in an interval, the one with the most connections stays. */
async function thinClientLists(db: Database, settings: Settings, now: number): Promise<void> {
  const intervalMs = settings.thinnedListMinutes * MINUTE;
  const before = floorTo(now - settings.thinAfterHours * HOUR, intervalMs);
  const select = { nodeId: true, at: true };
  for (;;) {
    const oldest = await db.read.clientList.findFirst({ where: { kept: false, at: { lt: before } }, select });
    if (!oldest) return;
    const start = floorTo(oldest.at, intervalMs);
    const where = { nodeId: oldest.nodeId, at: { gte: start, lt: start + intervalMs } };
    await db.write(async ({ clientList }) => {
      const largest = await clientList.findFirstOrThrow({ where, orderBy: { count: "desc" }, select });
      await clientList.deleteMany({ where: { ...where, NOT: { at: largest.at } } });
      await clientList.updateMany({ where, data: { kept: true } });
    });
  }
}

async function forgetRemovedNodes(db: Database): Promise<void> {
  for (const { id } of await db.read.node.findMany({ where: { serverId: null } })) {
    await db.write(({ reading }) => reading.deleteMany({ where: { nodeId: id } }));
    for (const table of HISTORY) await deleteAll(db, table, '"nodeId" = ?', id);
    await db.write(({ node }) => node.delete({ where: { id } }));
  }
}

async function pruneToCap(db: Database, capBytes: number, now: number): Promise<void> {
  for (const table of HISTORY) {
    while ((await databaseBytes(db)) > capBytes && (await deleteBatch(db, table, "at < ?", now - NEVER_PRUNED_MS)));
  }
}

async function giveSpaceBack(db: Database): Promise<void> {
  const free = await pragma(db, "freelist_count");
  // A few free pages are about to be used again.
  if (free < 64) return;
  for (let left = free; left > 0; left -= VACUUM_PAGES) await db.maintain(`incremental_vacuum(${VACUUM_PAGES})`);
  await db.maintain("wal_checkpoint(TRUNCATE)");
}

/** Of incidents, it touches only automatic ones that nobody has shared or written on. */
export async function applyRetention(db: Database, settings: Settings, now: number): Promise<void> {
  await forgetRemovedNodes(db);
  for (const table of HISTORY) await deleteAll(db, table, "at < ?", now - settings[table.days] * DAY);
  await thinClientLists(db, settings, now);
  await thinKeyPoints(db, now);
  await pruneIncidents(db, settings.autoIncidentMb * 1024 ** 2);
  await pruneToCap(db, settings.maxDatabaseGb * 1024 ** 3, now);
  await giveSpaceBack(db);
}
