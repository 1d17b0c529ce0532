import { existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { UserError } from "#lib/model/errors.ts";
import { lockDataDirectory } from "#lib/store/lock.ts";
import { versionOf } from "#lib/store/migrate.ts";

/** This file runs from dist/. */
export const PACKAGE_DIRECTORY = dirname(import.meta.dirname);
export const MIGRATIONS_DIRECTORY = join(PACKAGE_DIRECTORY, "prisma/migrations");

export const databaseFileIn = (dataDirectory: string) => join(dataDirectory, "poolglass.db");

/** The database holds session tokens, and its directory may have been made for us, open to all. */
export const keepNewFilesPrivate = () => process.umask(0o077);

/** Makes the directory and locks it. */
export function claim(directory: string) {
  keepNewFilesPrivate();
  try {
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    return lockDataDirectory(directory);
  } catch (error) {
    if (error instanceof UserError) throw error;
    const cause = (error as Error).message;
    throw new UserError(
      "invalid_input",
      `Cannot keep data in ${directory} (${cause}). Set POOLGLASS_DATA_DIR to a writable directory.`,
    );
  }
}

/** For commands that work beside a running dashboard, and so neither lock nor migrate. */
export function existingDatabaseIn(directory: string): string {
  const file = databaseFileIn(directory);
  if (!existsSync(file)) {
    throw new UserError(
      "not_found",
      `There is no database in ${directory}. Set POOLGLASS_DATA_DIR as the dashboard has it, and run as its user.`,
    );
  }
  versionOf(file, MIGRATIONS_DIRECTORY);
  return file;
}
