import { SCAN_SPEAKS_FOR_MS } from "#lib/model/keys.ts";
import type { Database } from "#lib/store/database.ts";
import { findScan } from "#lib/store/key-reports.ts";
import { readKeySettings } from "#lib/store/key-settings.ts";
import { listKeyWatches } from "#lib/store/key-watches.ts";
import { familyOf } from "#lib/store/servers.ts";
import type { Threads } from "./threads.ts";

/** What is the same for every node of a server. */
const readShared = async (db: Database, homeId: number) => ({
  watches: await listKeyWatches(db, homeId),
  linkMbits: (await readKeySettings(db, homeId)).linkMbits,
});

/** Tells the collector what a node's last scan found, and what its server watches. */
export async function briefCollector(db: Database, { collector }: Threads, nodeId: number): Promise<void> {
  const now = Date.now();
  const report = await findScan(db, nodeId, { from: now - SCAN_SPEAKS_FOR_MS, to: now });
  const scan = report && { ...report, topKeys: [], patterns: [] };
  await collector.configureKeys([nodeId], { ...(await readShared(db, (await familyOf(db, nodeId)).homeId)), scan });
}

/** Tells the collector that the watches or key settings of a node's server have changed. */
export async function briefServer(db: Database, { collector }: Threads, nodeId: number): Promise<void> {
  const { homeId, nodeIds } = await familyOf(db, nodeId);
  await collector.configureKeys(nodeIds, await readShared(db, homeId));
}
