import type { Share, ShareTerms } from "#lib/model/incident.ts";
import { DAY } from "#lib/model/time.ts";
import type { Database } from "./database.ts";
import { hashOf, newId, newSecret } from "./ids.ts";

const SHOWN = { id: true, incidentId: true, createdAt: true, expiresAt: true, masksAddresses: true } as const;

/** Sharing also keeps an incident from being pruned, even once the link has ended. */
export function createShare(
  db: Database,
  incidentId: string,
  { days, masksAddresses }: ShareTerms,
): Promise<Share & { token: string }> {
  const [token, createdAt] = [newSecret(), Date.now()];
  const data = {
    id: newId(),
    incidentId,
    tokenHash: hashOf(token),
    createdAt,
    expiresAt: createdAt + days * DAY,
    masksAddresses,
  };
  return db.write(async ({ share, incident }) => {
    await incident.updateMany({ where: { id: incidentId }, data: { isKept: true } });
    return { ...(await share.create({ data, select: SHOWN })), token };
  });
}

/** The links that still open: an incident's, or all. */
export async function listShares(db: Database, incidentId?: string): Promise<(Share & { title: string })[]> {
  const where = { incidentId, expiresAt: { gt: Date.now() } };
  const select = { ...SHOWN, incident: { select: { title: true } } };
  const rows = await db.read.share.findMany({ where, select, orderBy: { createdAt: "asc" } });
  return rows.map(({ incident, ...share }) => ({ ...share, ...incident }));
}

/** Null for a link that is unknown, revoked or expired. */
export const findShare = (db: Database, token: string): Promise<Share | null> =>
  db.read.share.findUnique({ where: { tokenHash: hashOf(token), expiresAt: { gt: Date.now() } }, select: SHOWN });

/** False where there was no such share. */
export const deleteShare = (db: Database, incidentId: string, id: string) =>
  db.write(async ({ share }) => (await share.deleteMany({ where: { id, incidentId } })).count > 0);
