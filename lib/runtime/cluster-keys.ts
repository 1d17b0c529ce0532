import { mergeReports, type ShardReport } from "#lib/keys/merge.ts";
import { serves } from "#lib/keys/served.ts";
import { UserError } from "#lib/model/errors.ts";
import type { KeyRef, ScanChoices } from "#lib/model/keys.ts";
import { maxBy } from "#lib/model/math.ts";
import { parseRef } from "#lib/model/topology.ts";
import type { createKeys } from "./keys.ts";
import type { Servers } from "./servers.ts";

/** Keys of a whole cluster. Given one node, or a server that is no cluster, each of these is about that node. */
export function createClusterKeys(servers: Servers, keys: ReturnType<typeof createKeys>) {
  const oneNode = async (ref: string, node?: number) => (await servers.node(ref, node)).nodeId;

  async function nodesOf(ref: string, node: number | undefined, withReplicas: boolean): Promise<number[]> {
    const ids = servers
      .shards(ref, node)
      .flatMap(({ nodeId, replicaIds }) => (withReplicas ? [nodeId, ...replicaIds] : nodeId));
    return ids.length > 0 ? ids : [await oneNode(ref, node)];
  }

  /** The node that was asked for if it has the key, and otherwise the key's primary. */
  async function ownerOf(ref: string, node: number | undefined, { key }: KeyRef): Promise<number> {
    const { serverId, nodeId: named = node } = parseRef(ref);
    const shards = servers.shards(serverId);
    if (shards.length === 0) return oneNode(ref, node);
    const owner = shards.find(({ ranges }) => serves(ranges, key));
    if (!owner) throw new UserError("conflict", "No node serves the slot where that key belongs.");
    return owner.replicaIds.find((id) => id === named) ?? owner.nodeId;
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
  };
}
