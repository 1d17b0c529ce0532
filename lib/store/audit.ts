import type { AuditEntry } from "#lib/model/team.ts";
import type { Database } from "./database.ts";

const PAGE = 200;

export async function audit(db: Database, entry: Omit<AuditEntry, "id" | "at">): Promise<void> {
  await db.write(({ auditEntry }) => auditEntry.create({ data: { ...entry, at: Date.now() } }));
}

/** A page, newest first. `before` is the id of the last entry of the page before. */
export const readAudit = (
  db: Database,
  { serverId, before }: { serverId?: string; before?: number },
): Promise<AuditEntry[]> =>
  db.read.auditEntry.findMany({ where: { serverId, id: { lt: before } }, orderBy: { id: "desc" }, take: PAGE });
