import { addressOf } from "#lib/model/client.ts";
import type { Target } from "#lib/model/server.ts";
import { countSlots, EVERY_SLOT, type Member, type SlotRanges, shardsOf, type Topology } from "#lib/model/topology.ts";
import { endpointFor } from "#lib/redis/discover.ts";
import { PRIMARY_ID } from "#lib/redis/sentinel.ts";
import type { NodeChanges, StoredNode } from "#lib/store/servers.ts";

/** How the stored nodes must change to match the members. History follows a node's id, or else its address. */
export function planNodes(target: Target, nodes: StoredNode[], members: Member[]): NodeChanges {
  const ids = new Set(members.map(({ id }) => id));
  const spare = new Set(nodes.filter(({ memberId }) => !ids.has(memberId ?? "")));
  const plan: NodeChanges = { changed: [], added: [], left: [] };
  for (const member of members) {
    const place = { memberId: member.id, announced: addressOf(member.endpoint) };
    const node =
      nodes.find(({ memberId }) => memberId === member.id) ??
      spare.values().find(({ memberId, announced }) => (memberId ? announced === place.announced : member.isEntry));
    if (!node) {
      plan.added.push({ ...place, address: place.announced });
      continue;
    }
    spare.delete(node);
    const hasMoved = node.announced !== place.announced;
    if (!hasMoved && node.memberId === member.id && node.leftAt === null) continue;
    const movedTo = node.memberId ? place.announced : addressOf(endpointFor(target, member));
    plan.changed.push({ id: node.id, ...place, address: hasMoved ? movedTo : node.address });
  }
  plan.left = [...spare].filter(({ leftAt }) => leftAt === null).map(({ id }) => id);
  return plan;
}

/** Each primary that serves slots, by the ids of stored nodes. */
export function storedShards(topology: Topology, nodes: StoredNode[]) {
  const ids = new Map(nodes.map(({ memberId, id }) => [memberId, id]));
  const idOf = ({ id }: Member) => ids.get(id) as number;
  return shardsOf(topology).map(({ primary, replicas }) => ({
    nodeId: idOf(primary),
    replicaIds: replicas.map(idOf),
    slots: countSlots(primary),
    ranges: primary.slots,
  }));
}

/** The slots that a node is the primary of. One that stands alone, or that Sentinel calls the primary, has them all. */
export function slotsOf(
  { id, memberId }: StoredNode,
  shards: ReturnType<typeof storedShards> | null,
): SlotRanges | null {
  if (memberId === null || memberId === PRIMARY_ID) return EVERY_SLOT;
  return shards && (shards.find(({ nodeId }) => nodeId === id)?.ranges ?? []);
}
