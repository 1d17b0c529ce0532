import { found } from "#lib/model/errors.ts";
import { type KeyWatch, NO_MATCH, type WatchStatus } from "#lib/model/key-watch.ts";
import type { KeyRef } from "#lib/model/keys.ts";
import type { TimeRange } from "#lib/model/time.ts";
import type { Database } from "#lib/store/database.ts";
import { readKeyHistory } from "#lib/store/key-points.ts";
import { addKeyWatch, changeKeyWatch, deleteKeyWatch, listKeyWatches } from "#lib/store/key-watches.ts";
import { familyOf } from "#lib/store/servers.ts";
import { briefServer } from "./key-briefing.ts";
import type { Threads } from "./threads.ts";

const NOT_PLACED = "It is not being read, since no node is known to have it.";

/** One watch, from what each node that reads it says. */
function merge(watch: KeyWatch, parts: WatchStatus[]): WatchStatus {
  const notes = new Set(parts.length > 0 ? parts.flatMap(({ notes }) => notes) : [NOT_PLACED]);
  if (!parts.every(({ notes }) => notes.includes(NO_MATCH))) notes.delete(NO_MATCH);
  return { ...watch, keys: parts.flatMap(({ keys }) => keys), notes: [...notes] };
}

export type Watches = ReturnType<typeof createWatches>;

/** A watch belongs to a server, and is read wherever its keys are now. So each of these takes any node of the server. */
export function createWatches(db: Database, threads: Threads) {
  async function edit<T>(nodeId: number, write: (homeId: number) => Promise<T | false>): Promise<T> {
    const result = found((await write((await familyOf(db, nodeId)).homeId)) || null, "watch");
    await briefServer(db, threads, nodeId);
    return result;
  }

  return {
    async read(nodeId: number, range: TimeRange) {
      const { homeId, nodeIds } = await familyOf(db, nodeId);
      const parts = Map.groupBy(await threads.collector.keyWatches(nodeIds), ({ id }) => id);
      const watches = (await listKeyWatches(db, homeId)).map((watch) => merge(watch, parts.get(watch.id) ?? []));
      const refs = watches.flatMap(({ db, keys }) => keys.map(({ key }) => ({ db, key })));
      return { watches, history: await readKeyHistory(db, nodeIds, refs, range) };
    },

    history: async (nodeId: number, ref: KeyRef, range: TimeRange) =>
      readKeyHistory(db, (await familyOf(db, nodeId)).nodeIds, [ref], range),

    add: (nodeId: number, watch: Omit<KeyWatch, "id">) => edit(nodeId, (homeId) => addKeyWatch(db, homeId, watch)),

    change: async (nodeId: number, id: string, change: Partial<Pick<KeyWatch, "measure" | "threshold">>) =>
      void (await edit(nodeId, (homeId) => changeKeyWatch(db, homeId, id, change))),

    remove: async (nodeId: number, id: string) => void (await edit(nodeId, (homeId) => deleteKeyWatch(db, homeId, id))),
  };
}
