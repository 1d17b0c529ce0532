import { numberIn } from "#lib/model/info.ts";
import type { Evidence } from "./rule.ts";

const DEFAULT_MAXCLIENTS = 10_000;

/** The server's connection slots, or null where the limit is unknown. */
export function slotsOf({ info, ownConnections }: Evidence) {
  const connected = info && numberIn(info, "connected_clients");
  if (!info || connected === null) return null;
  // Replicas and cluster links take slots too, though connected_clients leaves them out.
  const links = (numberIn(info, "connected_slaves") ?? 0) + (numberIn(info, "cluster_connections") ?? 0);
  const taken = connected + links;
  const stated = numberIn(info, "maxclients");
  // Before 6.2 INFO has no limit, but a count just under the default is unlikely to be chance.
  const isAssumed = !stated && taken <= DEFAULT_MAXCLIENTS && taken >= 0.95 * DEFAULT_MAXCLIENTS;
  const limit = isAssumed ? DEFAULT_MAXCLIENTS : stated;
  if (!limit) return null;
  const free = Math.max(0, limit - taken);
  return { limit, isAssumed, links, open: taken - ownConnections, free, share: 1 - free / limit };
}
