import { DEFAULT_KEY_SETTINGS, type KeySettings } from "#lib/model/keys.ts";
import type { Database } from "./database.ts";

const settingsIn = (json = "{}"): KeySettings => ({ ...DEFAULT_KEY_SETTINGS, ...JSON.parse(json) });

export async function readKeySettings(db: Database, nodeId: number | null): Promise<KeySettings> {
  return settingsIn(nodeId === null ? undefined : (await db.read.keySettings.findUnique({ where: { nodeId } }))?.json);
}

export const saveKeySettings = (db: Database, nodeId: number, changes: Partial<KeySettings>) =>
  db.write(async ({ keySettings }) => {
    const where = { nodeId };
    const json = JSON.stringify({ ...settingsIn((await keySettings.findUnique({ where }))?.json), ...changes });
    await keySettings.upsert({ where, create: { nodeId, json }, update: { json } });
  });

export async function listSchedules(db: Database) {
  const rows = await db.read.keySettings.findMany({ orderBy: { scheduledAt: "asc" } });
  return rows
    .map(({ nodeId, json, scheduledAt }) => ({ nodeId, scheduledAt, hours: settingsIn(json).scanEveryHours }))
    .filter(({ hours }) => hours > 0);
}

export const noteScheduledScan = (db: Database, nodeId: number, scheduledAt: number) =>
  db.write(({ keySettings }) => keySettings.updateMany({ where: { nodeId }, data: { scheduledAt } }));
