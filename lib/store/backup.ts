import { existsSync, mkdtempDisposableSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import Sqlite from "better-sqlite3";
import { UserError } from "#lib/model/errors.ts";
import { openToRead } from "./migrate.ts";

function checkIsWhole(file: string): void {
  const sqlite = new Sqlite(file);
  try {
    if (sqlite.pragma("integrity_check", { simple: true }) !== "ok") throw new Error("the database is damaged");
  } finally {
    sqlite.close();
  }
}

/** Copies one moment of a database that may be in use. `target` appears only once it is whole and checked. */
export function copyDatabase(source: string, target: string): void {
  if (existsSync(target)) throw new UserError("conflict", `${target} already exists, and will not be overwritten.`);
  if (!existsSync(dirname(target))) throw new UserError("invalid_input", `There is no folder ${dirname(target)}.`);
  try {
    using scratch = mkdtempDisposableSync(join(dirname(target), ".poolglass-copy-"));
    const copy = join(scratch.path, "copy");
    const sqlite = openToRead(source);
    try {
      // One read transaction. SQLite's backup API would start over at each of the collector's writes.
      sqlite.prepare("VACUUM INTO ?").run(copy);
    } finally {
      sqlite.close();
    }
    checkIsWhole(copy);
    renameSync(copy, target);
  } catch (error) {
    throw new UserError("invalid_input", `Cannot copy ${source} to ${target}: ${(error as Error).message}.`);
  }
}
