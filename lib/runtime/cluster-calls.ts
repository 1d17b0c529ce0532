import { setTimeout as sleep } from "node:timers/promises";
import { countClasses } from "#lib/connections/groups.ts";
import type { HostOnNode } from "#lib/connections/whole-cluster.ts";
import { judgeSkew } from "#lib/findings/cluster-memory-skew.ts";
import { addressOf } from "#lib/model/client.ts";
import type { Target } from "#lib/model/server.ts";
import { SECOND } from "#lib/model/time.ts";
import { isPassing, isRefusal } from "#lib/redis/connection.ts";
import type { Recorder } from "./recorder.ts";

/** More than one, since a node that was removed or cut off has a wrong view. */
const NODES_ASKED = 3;

type Views = { kind: "seen"; replies: string[] } | { kind: "single" | "refused" | "down" | "waiting" };
type ShardIds = { nodeId: number; replicaIds: number[]; slots: number };

/** The collector thread's calls about servers of several nodes. */
export const clusterCalls = (recorders: Map<number, Recorder>) => ({
  move(nodeId: number, target: Target, failover?: string): void {
    const sampler = recorders.get(nodeId)?.sampler;
    if (sampler && addressOf(sampler.target) !== addressOf(target)) sampler.moveTo(target, failover);
  },

  async clusterViews(nodeIds: number[]): Promise<Views> {
    const nodes = nodeIds.flatMap((id) => recorders.get(id) ?? []);
    if (nodes.every(({ watch }) => "since" in watch.status.state)) return { kind: "down" };
    // A session has no name while its server can afford nothing but INFO.
    const ready = nodes.filter(({ sampler }) => sampler.session?.name);
    const clustered = ready.filter(({ watch }) => watch.evidence.info?.cluster_enabled === "1");
    if (clustered.length === 0) return { kind: ready.length > 0 ? "single" : "waiting" };
    let isRefused = false;
    const asked = clustered.slice(0, NODES_ASKED).map(({ sampler }) => {
      const reply = sampler.session?.connection.call("CLUSTER", "NODES").catch((error) => {
        isRefused ||= isRefusal(error) && !isPassing(error);
      });
      return Promise.race([reply, sleep(SECOND)]);
    });
    const replies = (await Promise.all(asked)).flatMap((reply) => (reply ? String(reply) : []));
    return replies.length > 0 ? { kind: "seen", replies } : { kind: isRefused ? "refused" : "waiting" };
  },

  /** Every host in the node's client list, or null while it has none. */
  hostsOn(nodeId: number): HostOnNode[] | null {
    const evidence = recorders.get(nodeId)?.watch.evidence;
    if (!evidence?.clients) return null;
    return Array.from(evidence.book.byHost, ([host, own]) => ({
      nodeId,
      host,
      count: own.length,
      classes: countClasses(own),
    }));
  },

  /** Gives each primary its verdict on the cluster's balance. */
  weighShards(nodeIds: number[], shards: ShardIds[]): void {
    const scanOf = (id: number) => recorders.get(id)?.watch.evidence.keys?.scan ?? [];
    const outcomes = judgeSkew(
      shards.map(({ nodeId, replicaIds, slots }) => {
        const { sampler, watch } = recorders.get(nodeId) ?? {};
        return {
          address: sampler ? addressOf(sampler.target) : "",
          slots,
          info: (sampler?.session && watch?.evidence.info) || null,
          clients: watch?.evidence.clients?.clients,
          // A scan made before a failover still tells of the same keys.
          scan: [nodeId, ...replicaIds].flatMap(scanOf).sort((a, b) => b.source.at - a.source.at)[0],
        };
      }),
    );
    for (const id of nodeIds) {
      const evidence = recorders.get(id)?.watch.evidence;
      if (evidence) evidence.skew = outcomes[shards.findIndex(({ nodeId }) => nodeId === id)];
    }
  },
});
