import type { SeenFinding } from "#lib/model/finding.ts";
import type { Incident, IncidentHeading } from "#lib/model/incident.ts";
import type { Database } from "./database.ts";
import { newId } from "./ids.ts";
import type { Packed } from "./pack.ts";
import { pack, unpack } from "./pack.ts";

export type NewIncident = Omit<Incident, "id" | "createdAt" | "moments"> & {
  clientLists: { at: number; count: number; columns: Packed }[];
};

export async function createIncident(db: Database, { findings, history, clientLists, ...heading }: NewIncident) {
  const data = {
    ...heading,
    id: newId(),
    createdAt: Date.now(),
    findings: pack(findings),
    history: pack(history),
    clientLists: { createMany: { data: clientLists } },
  };
  await db.write(({ incident }) => incident.create({ data, select: { id: true } }));
  return data.id;
}

/** Newest first. */
export async function listIncidents(db: Database): Promise<IncidentHeading[]> {
  const rows = await db.read.incident.findMany({ orderBy: { createdAt: "desc" }, omit: { history: true } });
  return rows.map((row) => ({ ...row, findings: unpack<SeenFinding[]>(row.findings) }));
}

export async function findIncident(db: Database, id: string): Promise<Incident | null> {
  const include = { clientLists: { select: { at: true, count: true }, orderBy: { at: "asc" } } } as const;
  const row = await db.read.incident.findUnique({ where: { id }, include });
  if (!row) return null;
  const { findings, history, clientLists, ...heading } = row;
  return { ...heading, findings: unpack(findings), history: unpack(history), moments: clientLists };
}

/** Without `at`, the list with the most connections. */
export const findIncidentClientList = (db: Database, incidentId: string, at?: number) =>
  db.read.incidentClientList.findFirst({ where: { incidentId, at }, orderBy: [{ count: "desc" }, { at: "desc" }] });

export const incidentExists = async (db: Database, id: string) => (await db.read.incident.count({ where: { id } })) > 0;

export const deleteIncident = (db: Database, id: string) =>
  db.write(({ incident }) => incident.deleteMany({ where: { id } }));
