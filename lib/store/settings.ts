import { DEFAULT_SETTINGS, type Settings } from "#lib/model/settings.ts";
import type { Database } from "./database.ts";

export async function readSettings(db: Database): Promise<Settings> {
  const rows = await db.read.setting.findMany({ where: { name: { in: Object.keys(DEFAULT_SETTINGS) } } });
  return { ...DEFAULT_SETTINGS, ...Object.fromEntries(rows.map(({ name, value }) => [name, JSON.parse(value)])) };
}

export function saveSettings(db: Database, changes: Partial<Settings>): Promise<void> {
  return db.write(async ({ setting }) => {
    for (const [name, given] of Object.entries(changes)) {
      const value = JSON.stringify(given);
      await setting.upsert({ where: { name }, create: { name, value }, update: { value } });
    }
  });
}
