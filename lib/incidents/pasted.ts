import { summarise } from "#lib/connections/groups.ts";
import { diagnose } from "#lib/findings/diagnose.ts";
import { packClientList } from "#lib/store/client-lists.ts";
import type { Database } from "#lib/store/database.ts";
import { createIncident } from "#lib/store/incidents.ts";

/** Keeps a paste's findings and connections, and nothing else of its text. Returns the incident's id. */
export function freezePaste(db: Database, title: string, paste: string): Promise<string> {
  const now = Date.now();
  const diagnosis = diagnose(paste, now);
  const list = diagnosis.kind === "pool-config" ? null : diagnosis.list;
  const packed = list ? [packClientList(list, summarise(list))] : [];
  return createIncident(db, {
    title,
    serverName: "Pasted text",
    from: now,
    to: now,
    findings: diagnosis.findings.map((finding) => ({ ...finding, firstSeen: now, lastSeen: now })),
    history: null,
    clientLists: packed.map(({ at, count, columns }) => ({ at, count, columns })),
  });
}
