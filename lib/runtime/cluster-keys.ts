import { mergeReports, type ShardReport } from "#lib/keys/merge.ts";
import { parseKeyName } from "#lib/keys/name.ts";
import { slotOf } from "#lib/keys/slot.ts";
import { found, UserError } from "#lib/model/errors.ts";
import type { KeyWatch } from "#lib/model/key-watch.ts";
import type { KeyRef, ScanChoices } from "#lib/model/keys.ts";
import { maxBy } from "#lib/model/math.ts";
import type { TimeRange } from "#lib/model/time.ts";
import type { Database } from "#lib/store/database.ts";
import { listKeyWatches } from "#lib/store/key-watches.ts";
import type { createKeys } from "./keys.ts";
import type { Servers } from "./servers.ts";

const subjectOf = ({ db, key, isPattern }: KeyWatch) => JSON.stringify([db, key, isPattern]);

/** Keys of a whole cluster. Given one node, or a server that is no cluster, each of these is about that node. */
export function createClusterKeys(db: Database, servers: Servers, keys: ReturnType<typeof createKeys>) {
  const oneNode = async (ref: string, node?: number) => (await servers.node(ref, node)).nodeId;

  async function nodesOf(ref: string, node: number | undefined, withReplicas: boolean): Promise<number[]> {
    const ids = servers
      .shards(ref, node)
      .flatMap(({ nodeId, replicaIds }) => (withReplicas ? [nodeId, ...replicaIds] : nodeId));
    return ids.length > 0 ? ids : [await oneNode(ref, node)];
  }

  async function ownerOf(ref: string, node: number | undefined, { key }: KeyRef): Promise<number> {
    const shards = servers.shards(ref, node);
    if (shards.length === 0) return oneNode(ref, node);
    const slot = slotOf(Buffer.from(parseKeyName(key)).toString("latin1"));
    const owner = shards.find(({ ranges }) => ranges.some(([first, last]) => slot >= first && slot <= last));
    if (!owner) throw new UserError("conflict", `No node serves slot ${slot}, where that key belongs.`);
    return owner.nodeId;
  }

  async function shardsOf(ref: string) {
    const { name, nodes } = await servers.status(ref);
    const shards = await Array.fromAsync(servers.shards(ref), async ({ nodeId, replicaIds }) => {
      // After a failover, the last scan belongs to what is now a replica.
      const reports = (await Array.fromAsync([nodeId, ...replicaIds], keys.reports)).flat();
      return {
        nodeId,
        address: nodes.find(({ id }) => id === nodeId)?.address ?? "",
        isUnderWay: keys.scans.isUnderWay(nodeId),
        ...(await keys.scans.status(nodeId)),
        latest:
          maxBy(
            reports.filter(({ kind }) => kind === "scan"),
            ({ at }) => at,
          ) ?? null,
      };
    });
    return { name, shards };
  }

  return {
    ownerOf,
    shards: async (ref: string) => (await shardsOf(ref)).shards,

    /** Every shard's last scan, as one report. */
    async report(ref: string) {
      const { name, shards } = await shardsOf(ref);
      const parts: ShardReport[] = [];
      for (const { address, latest } of shards)
        if (latest) parts.push({ node: address, report: await keys.report(latest.id) });
      return mergeReports(name, parts, shards.length);
    },

    async scan(ref: string, node: number | undefined, choices: ScanChoices): Promise<void> {
      if (servers.shards(ref, node).length === 0) await keys.scans.start(await oneNode(ref, node), choices);
      else keys.scans.startInTurn(await nodesOf(ref, node, false), choices);
    },

    async cancel(ref: string, node?: number): Promise<void> {
      await Promise.all((await nodesOf(ref, node, true)).map(keys.scans.cancel));
    },

    /** A pattern is watched on every primary, and a key where it lives. */
    async watch(ref: string, node: number | undefined, watch: Omit<KeyWatch, "id">): Promise<string | undefined> {
      const nodeIds = watch.isPattern ? await nodesOf(ref, node, false) : [await ownerOf(ref, node, watch)];
      return (await Array.fromAsync(nodeIds, (nodeId) => keys.watch(nodeId, watch)))[0];
    },

    async watches(ref: string, node: number | undefined, range: TimeRange) {
      const parts = await Array.fromAsync(await nodesOf(ref, node, true), (nodeId) => keys.watches(nodeId, range));
      const alike = Map.groupBy(
        parts.flatMap(({ watches }) => watches),
        subjectOf,
      );
      return {
        watches: Array.from(alike.values(), (copies) => ({
          ...copies[0],
          keys: [...new Map(copies.flatMap((copy) => copy.keys).map((each) => [each.key, each])).values()],
          notes: [...new Set(copies.flatMap(({ notes }) => notes))],
        })),
        history: { ...parts[0]?.history, keys: parts.flatMap(({ history }) => history.keys) },
      };
    },

    /** The watch, and its like on the other nodes. */
    async copiesOf(ref: string, node: number | undefined, watchId: string) {
      const byNode = await Array.fromAsync(await nodesOf(ref, node, true), async (nodeId) =>
        (await listKeyWatches(db, nodeId)).map((watch) => ({ ...watch, nodeId })),
      );
      const subject = subjectOf(
        found(
          byNode.flat().find(({ id }) => id === watchId),
          "watch",
        ),
      );
      return byNode.flat().filter((watch) => subjectOf(watch) === subject);
    },
  };
}
