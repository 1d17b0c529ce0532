import type { ClassCounts, Client, ClientGroup, ClientList, ClientSummary } from "#lib/model/client.ts";

export const GROUP_FIELDS = ["host", "service", "name", "user", "library", "command"] as const;
export type GroupField = (typeof GROUP_FIELDS)[number];

const noClasses = (): ClassCounts => ({ active: 0, idle: 0, "never-used": 0, pinged: 0, "by-design": 0 });

export function countClasses(clients: Client[]): ClassCounts {
  const counts = noClasses();
  for (const client of clients) counts[client.class]++;
  return counts;
}

const emptyGroup = (value: string): ClientGroup => ({
  value,
  count: 0,
  classes: noClasses(),
  longestIdle: 0,
  oldest: null,
  memory: 0,
});

/** Largest first. */
export function groupClients(clients: Client[], field: GroupField): ClientGroup[] {
  const groups = new Map<string, ClientGroup>();
  for (const client of clients) {
    const group = groups.getOrInsertComputed(client[field], emptyGroup);
    group.count++;
    group.classes[client.class]++;
    group.longestIdle = Math.max(group.longestIdle, client.idle);
    if (client.age !== null) group.oldest = Math.max(group.oldest ?? 0, client.age);
    group.memory += client.memory ?? 0;
  }
  return [...groups.values()].sort((a, b) => b.count - a.count);
}

const SUMMARY_HOSTS = 20;

export function summarise({ at, clients }: ClientList): ClientSummary {
  const hosts = groupClients(clients, "host").slice(0, SUMMARY_HOSTS);
  return { at, count: clients.length, classes: countClasses(clients), hosts };
}
