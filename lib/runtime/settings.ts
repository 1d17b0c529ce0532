import type { Settings } from "#lib/model/settings.ts";
import type { Database } from "#lib/store/database.ts";
import { databaseBytes } from "#lib/store/retention.ts";
import { readSettings, saveSettings } from "#lib/store/settings.ts";
import type { Threads } from "./threads.ts";

export function createSettings(db: Database, { collector, writer }: Threads) {
  return {
    read: () => readSettings(db),

    async change(changes: Partial<Settings>): Promise<Settings> {
      await saveSettings(db, changes);
      const settings = await readSettings(db);
      await collector.configure(settings);
      writer.tidy();
      return settings;
    },

    databaseBytes: () => databaseBytes(db),
  };
}
