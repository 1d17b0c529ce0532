import type { ChurnWindow } from "#lib/model/churn.ts";
import { floorTo, MINUTE, SECOND, type TimeRange } from "#lib/model/time.ts";
import type { Database, Transaction } from "./database.ts";

const MAX_WINDOWS = 300;

export async function saveChurnWindow(transaction: Transaction, nodeId: number, window: ChurnWindow): Promise<void> {
  const [{ at, perSecond }, json] = [window, JSON.stringify(window)];
  const create = { nodeId, at, perSecond, json };
  await transaction.churnWindow.upsert({ where: { nodeId_at: { nodeId, at } }, create, update: {} });
}

/** Oldest first. Of a long range, the busiest window of each stretch. */
export async function readChurnWindows(db: Database, nodeId: number, { from, to }: TimeRange): Promise<ChurnWindow[]> {
  const [first, last] = [from - MINUTE / 2, to + MINUTE / 6];
  const stretch = Math.max(SECOND, (to - from) / MAX_WINDOWS);
  // Stretch by stretch, so that only the index is read of the windows that are left out.
  const rows = await db.read.$queryRaw<{ json: string }[]>`
    WITH RECURSIVE stretches(start) AS (
      SELECT ${floorTo(first, stretch)} UNION ALL SELECT start + ${stretch} FROM stretches WHERE start + ${stretch} <= ${last})
    SELECT json FROM stretches JOIN ChurnWindow ON ChurnWindow.rowid = (
      SELECT rowid FROM ChurnWindow
      WHERE nodeId = ${nodeId} AND at >= max(start, ${first}) AND at < min(start + ${stretch}, ${last + 1})
      ORDER BY perSecond DESC LIMIT 1)
    ORDER BY at`;
  return rows.map(({ json }) => JSON.parse(json));
}
