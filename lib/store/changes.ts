import type { Change } from "#lib/model/change.ts";
import type { Database } from "./database.ts";
import { newId } from "./ids.ts";

const MAX_LISTED = 100;
const omit = { nodeId: true } as const;

export const createChange = (db: Database, nodeId: number, at: number, note: string): Promise<Change> =>
  db.write(({ change }) => change.create({ data: { id: newId(), nodeId, at, note }, omit }));

/** Newest first. */
export const listChanges = (db: Database, nodeId: number): Promise<Change[]> =>
  db.read.change.findMany({ where: { nodeId }, orderBy: { at: "desc" }, take: MAX_LISTED, omit });

/** A change, with the ones just before and after it. */
export async function findChange(db: Database, nodeId: number, id: string) {
  const change = await db.read.change.findUnique({ where: { id, nodeId }, omit });
  if (!change) return null;
  const { at } = change;
  const previous = await db.read.change.findFirst({ where: { nodeId, at: { lt: at } }, orderBy: { at: "desc" } });
  const next = await db.read.change.findFirst({ where: { nodeId, at: { gt: at } }, orderBy: { at: "asc" } });
  return { change, previous, next };
}

/** False where there was no such change. */
export const deleteChange = (db: Database, nodeId: number, id: string) =>
  db.write(async ({ change }) => (await change.deleteMany({ where: { id, nodeId } })).count > 0);
