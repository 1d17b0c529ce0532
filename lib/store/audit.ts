import type { AuditEntry } from "#lib/model/kill.ts";
import type { Database } from "./database.ts";

const MAX_READ = 100;

export async function audit(db: Database, entry: Omit<AuditEntry, "at">): Promise<void> {
  await db.write(({ auditEntry }) => auditEntry.create({ data: { ...entry, at: Date.now() } }));
}

/** The latest, newest first. */
export const readAudit = (db: Database, serverId: string): Promise<(AuditEntry & { id: number })[]> =>
  db.read.auditEntry.findMany({ where: { serverId }, orderBy: { id: "desc" }, take: MAX_READ });
