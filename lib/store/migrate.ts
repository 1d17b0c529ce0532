import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { UserError } from "#lib/model/errors.ts";

/** Prisma's own migration engine is a download, so the committed SQL is applied here. `user_version` counts it. */
export function migrate(file: string, migrationsDirectory: string): void {
  const migrations = readdirSync(migrationsDirectory).sort();
  const sqlite = new Sqlite(file);
  try {
    const applied = sqlite.pragma("user_version", { simple: true }) as number;
    if (applied > migrations.length) {
      throw new UserError("conflict", `${file} was written by a newer Poolglass. Upgrade Poolglass to open it.`);
    }
    // The first two take effect only before the first table. Blocks of 1 to 3 KB fill 8 KB pages well.
    if (applied === 0) sqlite.exec("PRAGMA page_size = 8192; PRAGMA auto_vacuum = INCREMENTAL");
    sqlite.pragma("journal_mode = WAL");
    for (const [index, name] of migrations.entries().drop(applied)) {
      sqlite.transaction(() => {
        sqlite.exec(readFileSync(join(migrationsDirectory, name), "utf8"));
        sqlite.pragma(`user_version = ${index + 1}`);
      })();
    }
  } finally {
    sqlite.close();
  }
}
