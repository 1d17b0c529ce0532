import type { SlowCommand } from "#lib/model/sample.ts";
import type { TimeRange } from "#lib/model/time.ts";
import type { Database, Transaction } from "./database.ts";

const MAX_READ = 100;

/** Past this many in a range, it is quicker to walk down from the node's slowest than to sort the range. */
const MOST_SORTED = 3000;

export async function saveSlowCommand(transaction: Transaction, nodeId: number, slow: SlowCommand): Promise<void> {
  // After a reconnect the server's log is read again from its start.
  const where = { nodeId_at_entry: { nodeId, at: slow.at, entry: slow.entry } };
  await transaction.slowCommand.upsert({ where, create: { nodeId, ...slow }, update: {} });
}

/** The slowest, slowest first. */
export async function readSlowCommands(db: Database, nodeId: number, { from, to }: TimeRange): Promise<SlowCommand[]> {
  const inRange = await db.read.slowCommand.count({ where: { nodeId, at: { gte: from, lte: to } }, take: MOST_SORTED });
  // A plus keeps SQLite from using an index for that term.
  const [time, duration] = inRange < MOST_SORTED ? ["at", "+microseconds"] : ["+at", "microseconds"];
  return db.read.$queryRawUnsafe(
    `SELECT at, entry, microseconds, command, key, host, clientName FROM SlowCommand
    WHERE nodeId = ? AND ${time} BETWEEN ? AND ? ORDER BY ${duration} DESC LIMIT ${MAX_READ}`,
    nodeId,
    from,
    to,
  );
}
