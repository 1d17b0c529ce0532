import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { UserError } from "#lib/model/errors.ts";

/** Holds a file lock, which the system releases however the process ends, so that none is ever stale. */
export function lockDataDirectory(directory: string): { close(): void } {
  const lock = new Sqlite(join(directory, "lock"), { timeout: 500 });
  try {
    lock.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    return lock;
  } catch (error) {
    lock.close();
    if (!(error instanceof Sqlite.SqliteError) || error.code !== "SQLITE_BUSY") throw error;
    throw new UserError(
      "conflict",
      `Another Poolglass is already using ${directory}. Stop it, or set POOLGLASS_DATA_DIR to another directory.`,
    );
  }
}
