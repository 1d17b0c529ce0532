import { UserError } from "#lib/model/errors.ts";
import type { SeenFinding } from "#lib/model/finding.ts";
import type { Incident, IncidentHeading, Note } from "#lib/model/incident.ts";
import { sumOf } from "#lib/model/math.ts";
import type { Database } from "./database.ts";
import { newId } from "./ids.ts";
import { type Packed, pack, unpack } from "./pack.ts";

const MAX_LINKED_REPEATS = 10;
const MAX_NOTES = 500;

export type NewIncident = Pick<Incident, "title" | "serverName" | "from" | "to" | "findings" | "history"> & {
  /** Of the server and its nodes, kept only so that a share link can mask them. */
  hostNames?: string[];
  clientLists: { at: number; count: number; columns: Packed }[];
  /** An automatic incident is stored again and again while it is open. Those with one `signature` are repeats. */
  automatic?: { id: string; signature: string; isNew: boolean } | undefined;
};

export async function createIncident(
  db: Database,
  { findings, history, clientLists, automatic, hostNames = [], ...heading }: NewIncident,
) {
  const id = automatic?.id ?? newId();
  const evidence = { findings: pack(findings), history: pack(history) };
  const bytes = sumOf(
    [...Object.values(evidence), ...clientLists.map(({ columns }) => columns)],
    ({ length }) => length,
  );
  const data = { ...heading, ...evidence, bytes, hostNames: hostNames.join("\n"), signature: automatic?.signature };
  await db.write(async ({ incident, incidentClientList }) => {
    const { count } = await incident.updateMany({ where: { id }, data });
    // One that somebody deleted while it was open stays deleted.
    if (count === 0 && automatic && !automatic.isNew) return;
    const state = { createdAt: Date.now(), isOpen: Boolean(automatic), isKept: !automatic };
    if (count === 0) await incident.create({ data: { id, ...data, ...state }, select: { id: true } });
    await incidentClientList.deleteMany({ where: { incidentId: id } });
    await incidentClientList.createMany({ data: clientLists.map((list) => ({ ...list, incidentId: id })) });
  });
  return id;
}

const HEADING = {
  id: true,
  title: true,
  serverName: true,
  from: true,
  to: true,
  createdAt: true,
  isOpen: true,
  signature: true,
  findings: true,
} as const;

type HeadingRow = Omit<IncidentHeading, "findings" | "isAutomatic" | "times"> & {
  findings: Uint8Array;
  signature: string | null;
};

const headingOf = ({ findings, signature, ...row }: HeadingRow, times: number): IncidentHeading => ({
  ...row,
  isAutomatic: signature !== null,
  times,
  findings: unpack<SeenFinding[]>(findings),
});

/** Newest first. */
export async function listIncidents(db: Database): Promise<IncidentHeading[]> {
  const rows = await db.read.incident.findMany({ orderBy: { createdAt: "desc" }, select: HEADING });
  const alike = Map.groupBy(rows, ({ signature, id }) => signature ?? id);
  return rows.map((row) => headingOf(row, alike.get(row.signature ?? row.id)?.length ?? 1));
}

export async function findIncident(db: Database, id: string): Promise<Incident | null> {
  const row = await db.read.incident.findUnique({
    where: { id },
    select: {
      ...HEADING,
      history: true,
      clientLists: { select: { at: true, count: true }, orderBy: { at: "asc" } },
      notes: { select: { at: true, author: true, text: true }, orderBy: { id: "asc" } },
    },
  });
  if (!row) return null;
  const { history, clientLists, notes, ...heading } = row;
  const { signature } = heading;
  const where = { signature, NOT: { id } };
  const repeats = signature
    ? await db.read.incident.findMany({ where, select: { id: true, createdAt: true }, orderBy: { createdAt: "desc" } })
    : [];
  return {
    ...headingOf(heading, repeats.length + 1),
    history: unpack(history),
    moments: clientLists,
    notes,
    repeats: repeats.slice(0, MAX_LINKED_REPEATS),
  };
}

export const hostNamesOf = async (db: Database, id: string) =>
  (await db.read.incident.findUnique({ where: { id }, select: { hostNames: true } }))?.hostNames?.split("\n") ?? [];

/** Without `at`, the list with the most connections. An open incident's lists change, so `at` need not be exact. */
export const findIncidentClientList = async (db: Database, incidentId: string, at?: number) =>
  (at !== undefined &&
    (await db.read.incidentClientList.findFirst({
      where: { incidentId, at: { lte: at } },
      orderBy: { at: "desc" },
    }))) ||
  db.read.incidentClientList.findFirst({ where: { incidentId }, orderBy: [{ count: "desc" }, { at: "desc" }] });

export const incidentExists = async (db: Database, id: string) => (await db.read.incident.count({ where: { id } })) > 0;

export const deleteIncident = (db: Database, id: string) =>
  db.write(({ incident }) => incident.deleteMany({ where: { id } }));

export const listOpenIncidents = (db: Database) =>
  db.read.incident.findMany({
    where: { isOpen: true },
    select: { id: true, title: true, signature: true, from: true, to: true },
  });

export type OpenIncident = Awaited<ReturnType<typeof listOpenIncidents>>[number];

export const closeIncident = (db: Database, id: string) =>
  db.write(({ incident }) => incident.updateMany({ where: { id }, data: { isOpen: false } }));

export const closeIncidentsExcept = (db: Database, ids: string[]) =>
  db.write(({ incident }) =>
    incident.updateMany({ where: { isOpen: true, id: { notIn: ids } }, data: { isOpen: false } }),
  );

/** A note also keeps its incident from being pruned. */
export function addNote(db: Database, id: string, given: Note): Promise<void> {
  return db.write(async ({ incident, note }) => {
    if ((await note.count({ where: { incidentId: id } })) >= MAX_NOTES)
      throw new UserError("too_large", `An incident can have ${MAX_NOTES} notes.`);
    await incident.update({ where: { id }, data: { isKept: true, notes: { create: given } }, select: { id: true } });
  });
}

const MAX_AUTOMATIC = 1000;

/** Deletes the oldest automatic incidents past the cap. Those that are open, were shared or have notes stay. */
export async function pruneIncidents(db: Database, capBytes: number): Promise<void> {
  const where = { isKept: false, isOpen: false };
  const newestFirst = await db.read.incident.findMany({
    where,
    select: { id: true, bytes: true },
    orderBy: { createdAt: "desc" },
  });
  let total = 0;
  for (const [rank, { id, bytes }] of newestFirst.entries()) {
    total += bytes;
    if (total > capBytes || rank >= MAX_AUTOMATIC)
      await db.write(({ incident }) => incident.deleteMany({ where: { ...where, id } }));
  }
}
