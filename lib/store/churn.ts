import type { ChurnWindow } from "#lib/model/churn.ts";
import { MINUTE, type TimeRange } from "#lib/model/time.ts";
import type { Database, Transaction } from "./database.ts";

const MAX_WINDOWS = 300;

export async function saveChurnWindow(transaction: Transaction, nodeId: number, window: ChurnWindow): Promise<void> {
  const [{ at, perSecond }, json] = [window, JSON.stringify(window)];
  const create = { nodeId, at, perSecond, json };
  await transaction.churnWindow.upsert({ where: { nodeId_at: { nodeId, at } }, create, update: {} });
}

/** Oldest first. Of a long range, the busiest window of each stretch. */
export async function readChurnWindows(db: Database, nodeId: number, { from, to }: TimeRange): Promise<ChurnWindow[]> {
  const stretch = Math.max(1, (to - from) / MAX_WINDOWS);
  // Beside max(), SQLite takes the other columns from the row that has it.
  const rows = await db.read.$queryRaw<{ json: string }[]>`
    SELECT json, max(perSecond) FROM ChurnWindow
    WHERE nodeId = ${nodeId} AND at BETWEEN ${from - MINUTE / 2} AND ${to + MINUTE / 6}
    GROUP BY CAST(at / ${stretch} AS INTEGER) ORDER BY at`;
  return rows.map(({ json }) => JSON.parse(json));
}
