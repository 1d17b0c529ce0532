import { found } from "#lib/model/errors.ts";
import { serverAddressOf, type Target } from "#lib/model/server.ts";
import { DEFAULT_OPTIONS, type ServerOptions } from "#lib/model/server-options.ts";
import type { Thresholds } from "#lib/model/thresholds.ts";
import type { Database } from "./database.ts";
import { newId } from "./ids.ts";

const WITH_NODES = {
  nodes: { where: { leftAt: null }, orderBy: { id: "asc" }, select: { id: true, address: true } },
} as const;

export type StoredServer = Awaited<ReturnType<typeof saveServer>>;

/** The nodes that all servers have now. */
export const listPresentNodes = (db: Database) =>
  db.read.$queryRaw<{ id: bigint; serverId: string; address: string }[]>`
    SELECT id, serverId, address FROM Node WHERE leftAt IS NULL ORDER BY id`.then((rows) =>
    rows.map((row) => ({ ...row, id: Number(row.id) })),
  );

/** All, oldest first, or those of `ids`. Prisma's own join and sort fail from 998 servers. */
export async function listServers(db: Database, ids?: string[]): Promise<StoredServer[]> {
  const servers = await db.read.server.findMany({
    where: ids ? { id: { in: ids } } : {},
  });
  servers.sort((a, b) => a.createdAt - b.createdAt);
  const nodes = Map.groupBy(await listPresentNodes(db), ({ serverId }) => serverId);
  return servers.flatMap((server) => {
    const own = nodes.get(server.id)?.map(({ id, address }) => ({ id, address }));
    // It may have been removed between the two queries.
    return own ? { ...server, nodes: own } : [];
  });
}

export const findServer = (db: Database, id: string) =>
  db.read.server.findUnique({ where: { id }, include: WITH_NODES });

/** `password` and `access` are already encrypted. */
export type SealedTarget = Pick<Target, "host" | "port" | "tls" | "sentinel" | "username" | "password"> & {
  access?: string;
};

/**
 * A known address, or a cluster with one of `memberIds`, keeps its id and history, and takes the new credentials.
 */
export function saveServer(db: Database, target: SealedTarget, name?: string, memberIds: string[] = []) {
  const { host, port, tls, sentinel, username = null, password = null, access = null } = target;
  const address = serverAddressOf(target);
  const columns = { host, port: port ?? 0, tls, username, password, access };
  return db.write(async ({ server }) => {
    const hasMember = { nodes: { some: { memberId: { in: memberIds }, leftAt: null } } };
    const known = (await server.findUnique({ where: { address } })) ?? (await server.findFirst({ where: hasMember }));
    return server.upsert({
      where: { address: known?.address ?? address },
      create: {
        id: newId(),
        name: name ?? sentinel?.name ?? address,
        address,
        ...columns,
        createdAt: Date.now(),
        nodes: { create: { address } },
      },
      update: { ...columns, ...(name && { name }) },
      include: WITH_NODES,
    });
  });
}

type Place = { address: string; memberId: string | null; announced: string | null };
export type StoredNode = Place & { id: number; leftAt: number | null };
export type NodeChanges = { changed: (Place & { id: number })[]; added: Place[]; left: number[] };

/** Those that have left too. */
export const listNodes = (db: Database, serverId: string): Promise<StoredNode[]> =>
  db.read.node.findMany({ where: { serverId }, orderBy: { id: "asc" } });

export async function changeNodes(db: Database, serverId: string, { changed, added, left }: NodeChanges) {
  await db.write(async ({ node }) => {
    for (const { id, ...place } of changed) await node.update({ where: { id }, data: { ...place, leftAt: null } });
    await node.createMany({ data: added.map((place) => ({ ...place, serverId })) });
    await node.updateMany({ where: { id: { in: left }, leftAt: null }, data: { leftAt: Date.now() } });
  });
  return listNodes(db, serverId);
}

export const renameServer = (db: Database, id: string, name: string) =>
  db.write(({ server }) => server.updateMany({ where: { id }, data: { name } }));

export const deleteServer = (db: Database, id: string) =>
  db.write(({ server }) => server.deleteMany({ where: { id } }));

/** Only what was changed is stored, so that the rest follows the defaults of later versions. */
type StoredOptions = Partial<Omit<ServerOptions, "thresholds">> & { thresholds?: Partial<Thresholds> };

export function optionsOf({ options }: { options: string }): ServerOptions {
  const stored: StoredOptions = JSON.parse(options);
  return { ...DEFAULT_OPTIONS, ...stored, thresholds: { ...DEFAULT_OPTIONS.thresholds, ...stored.thresholds } };
}

export const serverOfNode = (db: Database, nodeId: number) =>
  db.read.server.findFirst({ where: { nodes: { some: { id: nodeId } } } });

/**
 * All the nodes of a node's server, with those that have left. What belongs to the whole server is filed under `homeId`,
 * the oldest, which stays as long as the server does.
 */
export async function familyOf(db: Database, nodeId: number) {
  const where = { server: { nodes: { some: { id: nodeId } } } };
  const nodes = await db.read.node.findMany({ where, select: { id: true }, orderBy: { id: "asc" } });
  return { homeId: nodes[0]?.id ?? nodeId, nodeIds: nodes.map(({ id }) => id) };
}

export const optionsOfNode = async (db: Database, nodeId: number) =>
  optionsOf((await serverOfNode(db, nodeId)) ?? { options: "{}" });

export const changeOptions = (db: Database, id: string, change: (stored: StoredOptions) => StoredOptions) =>
  db.write(async ({ server }) => {
    const { options } = found(await server.findUnique({ where: { id } }), "server");
    return server.update({
      where: { id },
      data: { options: JSON.stringify(change(JSON.parse(options))) },
      include: WITH_NODES,
    });
  });
