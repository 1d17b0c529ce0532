import type { Share } from "#lib/model/incident.ts";
import type { Database } from "./database.ts";
import { newId } from "./ids.ts";

const PUBLIC_FIELDS = { id: true, createdAt: true, expiresAt: true } as const;

export function createShare(db: Database, incidentId: string, tokenHash: string, expiresAt: number): Promise<Share> {
  const data = { id: newId(), incidentId, tokenHash, createdAt: Date.now(), expiresAt };
  return db.write(({ share }) => share.create({ data, select: PUBLIC_FIELDS }));
}

export const listShares = (db: Database, incidentId: string, now: number): Promise<Share[]> =>
  db.read.share.findMany({
    where: { incidentId, expiresAt: { gt: now } },
    select: PUBLIC_FIELDS,
    orderBy: { createdAt: "asc" },
  });

export const findShare = (db: Database, tokenHash: string, now: number) =>
  db.read.share.findUnique({ where: { tokenHash, expiresAt: { gt: now } } });

/** False where there was no such share. */
export const deleteShare = (db: Database, incidentId: string, id: string) =>
  db.write(async ({ share }) => (await share.deleteMany({ where: { id, incidentId } })).count > 0);
