import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "#lib/model/errors.ts";
import { formatBytes } from "#lib/model/format.ts";
import {
  claim,
  databaseFileIn,
  existingDatabaseIn,
  keepNewFilesPrivate,
  MIGRATIONS_DIRECTORY,
} from "#lib/runtime/data-directory.ts";
import { type Config, readConfig } from "#lib/runtime/environment.ts";
import { copyDatabase } from "#lib/store/backup.ts";
import { versionOf } from "#lib/store/migrate.ts";

const keyOf = ({ secret, dataDirectory }: Config) => (secret ? "POOLGLASS_SECRET" : join(dataDirectory, "secret.key"));
const WITHOUT_KEY = "Without it, Redis passwords and alert channels must be entered again.";

export function backup(file: string): void {
  const config = readConfig(process.env);
  keepNewFilesPrivate();
  copyDatabase(existingDatabaseIn(config.dataDirectory), file);
  console.log(`Wrote ${file} (${formatBytes(statSync(file).size)}).`);
  console.log(`The encryption key is not in it: keep ${keyOf(config)} somewhere else. ${WITHOUT_KEY}`);
}

export function restore(file: string): void {
  const config = readConfig(process.env);
  if (versionOf(file, MIGRATIONS_DIRECTORY) === 0) {
    throw new UserError("invalid_input", `${file} is not a Poolglass backup.`);
  }
  const lock = claim(config.dataDirectory);
  try {
    const target = databaseFileIn(config.dataDirectory);
    // SQLite would replay another database's log over the restored one.
    if ([target, `${target}-wal`].some(existsSync)) {
      throw new UserError("conflict", `There is a database already. Move ${target}* away first.`);
    }
    copyDatabase(file, target);
  } finally {
    lock.close();
  }
  console.log(`Restored ${file} into ${config.dataDirectory}.`);
  console.log(`Before starting, see that ${keyOf(config)} is the key that the backup was made under. ${WITHOUT_KEY}`);
}
