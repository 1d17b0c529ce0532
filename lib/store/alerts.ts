import type { Alert, Channel, Delivery } from "#lib/model/alert.ts";
import type { Database } from "./database.ts";

const KEPT_DELIVERIES = 1000;
const SHOWN_DELIVERIES = 50;

/** `destination` is encrypted. */
type StoredChannel = Channel & { destination: string };

const parsed = <T>(rows: { json: string }[]): T[] => rows.map(({ json }) => JSON.parse(json));

export const listChannels = async (db: Database) =>
  parsed<StoredChannel>(await db.read.channel.findMany({ orderBy: { createdAt: "asc" } }));

export function saveChannel(db: Database, stored: StoredChannel) {
  const [{ id }, json] = [stored, JSON.stringify(stored)];
  return db.write(({ channel }) =>
    channel.upsert({ where: { id }, create: { id, createdAt: Date.now(), json }, update: { json } }),
  );
}

/** Its deliveries go with it. */
export const deleteChannel = (db: Database, id: string) =>
  db.write(({ channel }) => channel.deleteMany({ where: { id } }));

export function saveDelivery(db: Database, given: Delivery): Promise<void> {
  return db.write(async ({ delivery }) => {
    // As it is once the lock is held, so that a slow write cannot undo a later one.
    const { id, channelId, state } = given;
    const update = { state, json: JSON.stringify(given) };
    const { position } = await delivery.upsert({ where: { id }, create: { id, channelId, ...update }, update });
    await delivery.deleteMany({ where: { position: { lte: position - KEPT_DELIVERIES }, state: { not: "pending" } } });
  });
}

export const pendingDeliveries = async (db: Database) =>
  parsed<Delivery>(await db.read.delivery.findMany({ where: { state: "pending" }, orderBy: { position: "asc" } }));

/** Newest first. */
export const recentDeliveries = async (db: Database) =>
  parsed<Delivery>(await db.read.delivery.findMany({ orderBy: { position: "desc" }, take: SHOWN_DELIVERIES }));

export const listOpenAlerts = async (db: Database) => parsed<Alert>(await db.read.alert.findMany());

export function saveAlerts(db: Database, open: Alert[], ended: Alert[]): Promise<void> {
  return db.write(async ({ alert }) => {
    await alert.deleteMany({ where: { id: { in: [...open, ...ended].map(({ id }) => id) } } });
    await alert.createMany({ data: open.map((given) => ({ id: given.id, json: JSON.stringify(given) })) });
  });
}
