import { DEFAULT_KEY_SETTINGS, type KeySettings } from "#lib/model/keys.ts";
import type { Database } from "./database.ts";
import { familyOf } from "./servers.ts";

const settingsIn = (json = "{}"): KeySettings => ({ ...DEFAULT_KEY_SETTINGS, ...JSON.parse(json) });

/** Those of the node's server, so that a failover or a new shard changes nothing. */
export async function readKeySettings(db: Database, nodeId: number | null): Promise<KeySettings> {
  if (nodeId === null) return settingsIn();
  const { homeId } = await familyOf(db, nodeId);
  return settingsIn((await db.read.keySettings.findUnique({ where: { nodeId: homeId } }))?.json);
}

export async function saveKeySettings(db: Database, nodeId: number, changes: Partial<KeySettings>): Promise<void> {
  const where = { nodeId: (await familyOf(db, nodeId)).homeId };
  await db.write(async ({ keySettings }) => {
    const json = JSON.stringify({ ...settingsIn((await keySettings.findUnique({ where }))?.json), ...changes });
    await keySettings.upsert({ where, create: { ...where, json }, update: { json } });
  });
}

export async function listSchedules(db: Database) {
  const rows = await db.read.keySettings.findMany({ orderBy: { scheduledAt: "asc" } });
  return rows
    .map(({ nodeId, json, scheduledAt }) => ({ nodeId, scheduledAt, hours: settingsIn(json).scanEveryHours }))
    .filter(({ hours }) => hours > 0);
}

export const noteScheduledScan = (db: Database, nodeId: number, scheduledAt: number) =>
  db.write(({ keySettings }) => keySettings.updateMany({ where: { nodeId }, data: { scheduledAt } }));
