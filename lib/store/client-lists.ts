import type { ClientList, ClientSummary } from "#lib/model/client.ts";
import { toColumns } from "#lib/model/client-columns.ts";
import type { ClientMoment } from "#lib/model/incident.ts";
import type { TimeRange } from "#lib/model/time.ts";
import type { Database, Transaction } from "./database.ts";
import { type Packed, pack } from "./pack.ts";

export type PackedClientList = ClientMoment & { groups: Packed; columns: Packed };

export function packClientList(list: ClientList, summary: ClientSummary): PackedClientList {
  return { at: list.at, count: summary.count, groups: pack(summary), columns: pack(toColumns(list)) };
}

export async function saveClientList(transaction: Transaction, nodeId: number, list: PackedClientList): Promise<void> {
  const where = { nodeId_at: { nodeId, at: list.at } };
  await transaction.clientList.upsert({ where, create: { nodeId, ...list }, update: {}, select: { at: true } });
}

const MOMENT = { at: true, count: true } as const;

/** The last list taken by `at`, or else the first one after. */
export async function readClientList(db: Database, nodeId: number, at: number) {
  const select = { ...MOMENT, columns: true };
  return (
    (await db.read.clientList.findFirst({ where: { nodeId, at: { lte: at } }, orderBy: { at: "desc" }, select })) ??
    (await db.read.clientList.findFirst({ where: { nodeId }, orderBy: { at: "asc" }, select }))
  );
}

export function momentsIn(db: Database, nodeId: number, { from, to }: TimeRange): Promise<ClientMoment[]> {
  const where = { nodeId, at: { gte: from, lte: to } };
  return db.read.clientList.findMany({ where, orderBy: { at: "asc" }, select: MOMENT });
}

const MOMENTS_EACH_WAY = 100;

export async function momentsAround(db: Database, nodeId: number, at: number): Promise<ClientMoment[]> {
  const nearest = { take: MOMENTS_EACH_WAY, select: MOMENT };
  const before = await db.read.clientList.findMany({
    where: { nodeId, at: { lte: at } },
    orderBy: { at: "desc" },
    ...nearest,
  });
  const after = await db.read.clientList.findMany({
    where: { nodeId, at: { gt: at } },
    orderBy: { at: "asc" },
    ...nearest,
  });
  return [...before.reverse(), ...after];
}
