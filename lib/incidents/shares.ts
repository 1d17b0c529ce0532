import { hash, randomBytes } from "node:crypto";
import { DAY } from "#lib/model/time.ts";
import type { Database } from "#lib/store/database.ts";
import { findIncident } from "#lib/store/incidents.ts";
import { createShare, findShare } from "#lib/store/shares.ts";
import { maskIncident } from "./mask.ts";

/** Only the hash is stored, so a copy of the database opens no link. */
const hashOf = (token: string) => hash("sha256", token);

export async function shareIncident(db: Database, incidentId: string, days: number) {
  const token = randomBytes(24).toString("base64url");
  return { ...(await createShare(db, incidentId, hashOf(token), Date.now() + days * DAY)), token };
}

/** Null for a link that is unknown, revoked or expired. */
export const shareOf = (db: Database, token: string) => findShare(db, hashOf(token), Date.now());

export async function openShare(db: Database, token: string) {
  const share = await shareOf(db, token);
  const incident = share && (await findIncident(db, share.incidentId));
  return share && incident && { incident: maskIncident(incident), expiresAt: share.expiresAt };
}
