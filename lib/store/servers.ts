import { addressOf } from "#lib/model/client.ts";
import type { Target } from "#lib/model/server.ts";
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
