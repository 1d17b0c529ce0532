import { addressOf } from "#lib/model/client.ts";
import { found } from "#lib/model/errors.ts";
import type { Target } from "#lib/model/server.ts";
import { DEFAULT_OPTIONS, type ServerOptions } from "#lib/model/server-options.ts";
import type { Thresholds } from "#lib/model/thresholds.ts";
import type { Database } from "./database.ts";
import { newId } from "./ids.ts";

const WITH_NODES = { nodes: { select: { id: true, address: true } } };

export type StoredServer = Awaited<ReturnType<typeof saveServer>>;

export const listServers = (db: Database) =>
  db.read.server.findMany({ include: WITH_NODES, orderBy: { createdAt: "asc" } });

export const findServer = (db: Database, id: string) =>
  db.read.server.findUnique({ where: { id }, include: WITH_NODES });

/** `target.password` is already encrypted. A known address keeps its id and history, and takes the new credentials. */
export function saveServer(db: Database, target: Target, name?: string) {
  const address = addressOf(target);
  const access = { ...target, username: target.username ?? null, password: target.password ?? null };
  return db.write(({ server }) =>
    server.upsert({
      where: { address },
      create: {
        id: newId(),
        name: name ?? address,
        address,
        ...access,
        createdAt: Date.now(),
        nodes: { create: { address } },
      },
      update: { ...access, ...(name && { name }) },
      include: WITH_NODES,
    }),
  );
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
