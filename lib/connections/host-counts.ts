import type { Client } from "#lib/model/client.ts";
import { sumOf } from "#lib/model/math.ts";

/** Of a host's connections, leaving out those idle by design. */
export type HostCount = { open: number; abandoned: number; inUse: number };

/** The largest hosts of one client list. No host left out had more than `others` open. */
export type HostCounts = { at: number; hosts: Map<string, HostCount>; others: number };

const MAX_HOSTS = 50;
const MAX_KEPT = 120;

/** A client that was built and forgotten may go on sending keep-alives. */
export const isAbandoned = (client: Client) =>
  client.class === "pinged" || (client.idle >= 2 && client.class !== "by-design");

const countOf = (clients: Client[]): HostCount => ({
  open: sumOf(clients, (client) => Number(client.class !== "by-design")),
  abandoned: sumOf(clients, (client) => Number(isAbandoned(client))),
  // The server counts whole seconds, so a moment ago can read as 1.
  inUse: sumOf(clients, (client) => Number(client.class === "active" && client.idle <= 1)),
});

/** Adds a list's counts. Older ones are thinned, so that hours of them take no more room than minutes. */
export function addHostCounts(history: HostCounts[], at: number, byHost: Map<string, Client[]>): HostCounts[] {
  const largest = [...byHost].sort(([, a], [, b]) => b.length - a.length);
  const hosts = new Map(largest.slice(0, MAX_HOSTS).map(([host, clients]) => [host, countOf(clients)]));
  const earlier = history.filter((counts) => counts.at < at);
  const closeness = (index: number) =>
    (at - (earlier[index]?.at ?? 0)) / ((earlier[index + 1]?.at ?? at) - (earlier[index - 1]?.at ?? 0));
  if (earlier.length >= MAX_KEPT) {
    const crowded = earlier.keys().reduce((worst, index) => (closeness(index) > closeness(worst) ? index : worst));
    earlier.splice(crowded, 1);
  }
  return [...earlier, { at, hosts, others: largest[MAX_HOSTS]?.[1].length ?? 0 }];
}

export const countIn = ({ hosts, others }: HostCounts, host: string): HostCount =>
  hosts.get(host) ?? { open: others, abandoned: others, inUse: 0 };
