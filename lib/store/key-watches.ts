import { UserError } from "#lib/model/errors.ts";
import { type KeyWatch, WATCH_LIMITS } from "#lib/model/key-watch.ts";
import type { Database } from "./database.ts";
import { newId } from "./ids.ts";

export const listKeyWatches = (db: Database, nodeId: number) =>
  db.read.keyWatch.findMany({
    where: { nodeId },
    orderBy: { createdAt: "asc" },
    omit: { nodeId: true, createdAt: true },
  }) as Promise<KeyWatch[]>;

/** What is already watched keeps its watch as it is. */
export const addKeyWatch = (db: Database, nodeId: number, watch: Omit<KeyWatch, "id">) =>
  db.write(async ({ keyWatch }) => {
    const known = await keyWatch.findFirst({
      where: { nodeId, db: watch.db, key: watch.key, isPattern: watch.isPattern },
    });
    if (known) return known.id;
    if ((await keyWatch.count({ where: { nodeId } })) >= WATCH_LIMITS.watchesPerServer) {
      throw new UserError("conflict", `A server may have ${WATCH_LIMITS.watchesPerServer} watches. Remove one first.`);
    }
    return (await keyWatch.create({ data: { ...watch, id: newId(), nodeId, createdAt: Date.now() } })).id;
  });

/** These two say whether there was such a watch. */
export const changeKeyWatch = (
  db: Database,
  nodeId: number,
  id: string,
  data: Partial<Pick<KeyWatch, "measure" | "threshold">>,
) => db.write(async ({ keyWatch }) => (await keyWatch.updateMany({ where: { nodeId, id }, data })).count > 0);

export const deleteKeyWatch = (db: Database, nodeId: number, id: string) =>
  db.write(async ({ keyWatch }) => (await keyWatch.deleteMany({ where: { nodeId, id } })).count > 0);
