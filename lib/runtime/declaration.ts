import type { Notifier } from "#lib/alerts/notifier.ts";
import { found } from "#lib/model/errors.ts";
import type { KeyWatch } from "#lib/model/key-watch.ts";
import { serverAddressOf, type Target } from "#lib/model/server.ts";
import { DEFAULT_THRESHOLDS } from "#lib/model/thresholds.ts";
import type { Database } from "#lib/store/database.ts";
import { type DeclaredWatch, readDeclaredWatches, saveDeclaredWatches } from "#lib/store/declared-watches.ts";
import { listKeyWatches } from "#lib/store/key-watches.ts";
import { familyOf, listServers } from "#lib/store/servers.ts";
import type { Declaration } from "./declaration-schema.ts";
import type { Servers } from "./servers.ts";
import type { Watches } from "./watches.ts";

type Wiring = { db: Database; servers: Servers; watches: Watches; channels: Notifier };

export const targetsOf = ({ servers }: Declaration): Target[] =>
  servers.map(({ url, password }) => ({ ...url, ...(password && { password }) }));

const isSameAs = (one: Omit<KeyWatch, "id">) => (other: Omit<KeyWatch, "id">) =>
  one.db === other.db && one.key === other.key && one.isPattern === other.isPattern;

async function replaceWatches({ db, watches }: Wiring, wanted: DeclaredWatch[]): Promise<void> {
  for (const old of await readDeclaredWatches(db)) {
    if (wanted.filter(({ nodeId }) => nodeId === old.nodeId).some(isSameAs(old))) continue;
    const stored = (await listKeyWatches(db, old.nodeId)).find(isSameAs(old));
    if (stored) await watches.remove(old.nodeId, stored.id);
  }
  await saveDeclaredWatches(db, wanted);
  for (const { nodeId, ...watch } of wanted) {
    const { measure, threshold } = watch;
    await watches.change(nodeId, await watches.add(nodeId, watch), { measure, threshold });
  }
}

/**
 * Makes what is stored agree with the file, whose servers are already being watched.
 * A server that has left the file stays, since removing it would delete its history.
 */
export async function applyDeclaration(wiring: Wiring, declaration: Declaration): Promise<void> {
  const { db, servers, channels } = wiring;
  const stored = await listServers(db);
  const idOfName = new Map<string, string>();
  const watches: DeclaredWatch[] = [];
  for (const { name, url, allowKill, declared, thresholds, watches: own } of declaration.servers) {
    const { id } = found(
      stored.find(({ address }) => address === serverAddressOf(url)),
      "server",
    );
    idOfName.set(name, id);
    await servers.change(id, { name, allowKill, declared, thresholds: { ...DEFAULT_THRESHOLDS, ...thresholds } });
    const { homeId } = await familyOf(db, (await servers.node(id)).nodeId);
    watches.push(...own.map((watch) => ({ ...watch, nodeId: homeId })));
  }
  await replaceWatches(wiring, watches);
  await channels.declare(
    declaration.channels.map(({ name, leastSeverity, servers: names, ...destination }) => ({
      routing: { name, leastSeverity, serverIds: names?.flatMap((each) => idOfName.get(each) ?? []) ?? null },
      destination,
    })),
  );
}
