import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { UserError } from "#lib/model/errors.ts";

/** Changes no file. A writer would fold an existing log into the database, and a reader would leave a new one behind. */
export const openToRead = (file: string) =>
  new Sqlite(file, { fileMustExist: true, readonly: existsSync(`${file}-wal`) });

/** How many migrations a database has had, which `user_version` counts. One from a newer version is refused. */
export function versionOf(file: string, migrationsDirectory: string): number {
  let sqlite: Sqlite.Database | undefined;
  let applied: number;
  try {
    sqlite = openToRead(file);
    applied = sqlite.pragma("user_version", { simple: true }) as number;
  } catch (error) {
    throw new UserError("invalid_input", `Cannot open ${file}: ${(error as Error).message}.`);
  } finally {
    sqlite?.close();
  }
  if (applied > readdirSync(migrationsDirectory).length) {
    throw new UserError("conflict", `${file} was written by a newer Poolglass. Upgrade Poolglass to open it.`);
  }
  return applied;
}

/** Prisma's own migration engine is a download, so the committed SQL is applied here. */
export function migrate(file: string, migrationsDirectory: string): void {
  const applied = existsSync(file) ? versionOf(file, migrationsDirectory) : 0;
  const sqlite = new Sqlite(file);
  try {
    // The first two take effect only before the first table. Blocks of 1 to 3 KB fill 8 KB pages well.
    if (applied === 0) sqlite.exec("PRAGMA page_size = 8192; PRAGMA auto_vacuum = INCREMENTAL");
    sqlite.pragma("journal_mode = WAL");
    for (const [index, name] of readdirSync(migrationsDirectory).sort().entries().drop(applied)) {
      sqlite.transaction(() => {
        sqlite.exec(readFileSync(join(migrationsDirectory, name), "utf8"));
        sqlite.pragma(`user_version = ${index + 1}`);
      })();
    }
  } finally {
    sqlite.close();
  }
}
