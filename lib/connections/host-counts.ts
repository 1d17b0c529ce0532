import type { Client } from "#lib/model/client.ts";
import { sumOf } from "#lib/model/math.ts";

/** Of a host's connections, leaving out those idle by design. */
export type HostCount = { open: number; abandoned: number; inUse: number };

/**
 * The largest hosts of one client list. No host left out had more than `others` open. A fleet keeps many thousands of
 * these, so `hosts` gives only a place in `counts`, and is shared for as long as the hosts stay the same.
 */
export type HostCounts = { at: number; hosts: Map<string, number>; counts: number[]; others: number };

const MAX_HOSTS = 50;
const MAX_KEPT = 120;

/** A client that was built and forgotten may go on sending keep-alives. */
export const isAbandoned = (client: Client) =>
  client.class === "pinged" || (client.idle >= 2 && client.class !== "by-design");

/** In the order of HostCount's fields. */
const countsOf = (clients: Client[]) => [
  sumOf(clients, (client) => Number(client.class !== "by-design")),
  sumOf(clients, (client) => Number(isAbandoned(client))),
  // The server counts whole seconds, so a moment ago can read as 1.
  sumOf(clients, (client) => Number(client.class === "active" && client.idle <= 1)),
];

/** Adds a list's counts. Older ones are thinned, so that hours of them take no more room than minutes. */
export function addHostCounts(history: HostCounts[], at: number, byHost: Map<string, Client[]>): HostCounts[] {
  const largest = [...byHost].sort(([, a], [, b]) => b.length - a.length);
  const names = largest.slice(0, MAX_HOSTS).map(([host]) => host);
  const before = history.at(-1)?.hosts;
  const isSame = before?.size === names.length && names.every((host) => before.has(host));
  const hosts = isSame ? before : new Map(names.map((host, index) => [host, 3 * index]));
  const counts = [...hosts.keys()].flatMap((host) => countsOf(byHost.get(host) ?? []));
  const earlier = history.filter((each) => each.at < at);
  const closeness = (index: number) =>
    (at - (earlier[index]?.at ?? 0)) / ((earlier[index + 1]?.at ?? at) - (earlier[index - 1]?.at ?? 0));
  if (earlier.length >= MAX_KEPT) {
    const crowded = earlier.keys().reduce((worst, index) => (closeness(index) > closeness(worst) ? index : worst));
    earlier.splice(crowded, 1);
  }
  return [...earlier, { at, hosts, counts, others: largest[MAX_HOSTS]?.[1].length ?? 0 }];
}

export function countIn({ hosts, counts, others }: HostCounts, host: string): HostCount {
  const place = hosts.get(host) ?? counts.length;
  return { open: counts[place] ?? others, abandoned: counts[place + 1] ?? others, inUse: counts[place + 2] ?? 0 };
}
