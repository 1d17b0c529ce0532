import { sumOf } from "./math.ts";
import type { Endpoint } from "./server.ts";

export type SlotRanges = [first: number, last: number][];

/** What a server that is no cluster has. */
export const EVERY_SLOT: SlotRanges = [[0, 16_383]];

/** One node, as its cluster or its Sentinels describe it. */
export type Member = {
  id: string;
  /** Already mapped to where it can be reached. */
  endpoint: Endpoint;
  /** Null for a primary. */
  primaryId: string | null;
  slots: SlotRanges;
  /** The node that the server's own address leads to. */
  isEntry: boolean;
};

export type Topology = { kind: "cluster" | "sentinel"; members: Member[] };

export const countSlots = ({ slots }: Member) => sumOf(slots, ([first, last]) => last - first + 1);

/** Each primary that serves slots, followed by its replicas. */
export const shardsOf = ({ members }: Topology) =>
  members
    .filter(({ slots }) => slots.length > 0)
    .map((primary) => ({ primary, replicas: members.filter(({ primaryId }) => primaryId === primary.id) }));

/** Stands wherever a server's id does, so that every link and request of a page keeps to one node. */
export const refTo = (serverId: string, nodeId: number) => `${serverId}~${nodeId}`;

export function parseRef(ref: string): { serverId: string; nodeId?: number } {
  const [, serverId, nodeId] = /^(.+)~(\d+)$/.exec(ref) ?? [];
  return serverId ? { serverId, nodeId: Number(nodeId) } : { serverId: ref };
}
