import { type Info, numberIn } from "#lib/model/info.ts";
import type { Lazyfree } from "#lib/model/keys.ts";
import type { Endpoint } from "#lib/model/server.ts";
import type { Connection } from "#lib/redis/connection.ts";

export const isReplica = (info: Info) => info.role === "slave" || info.role === "replica";

/** Whether reading a key makes the server evict other keys in its place. */
export const evictsByUse = (info: Info) =>
  !isReplica(info) && Boolean(numberIn(info, "maxmemory")) && /lru|lfu/.test(info.maxmemory_policy ?? "");

/** Readies a connection to read keys, and tells whether it leaves their last use as it was. */
export async function readQuietly(connection: Connection, info: Info): Promise<boolean> {
  // On a primary too, which may become a replica while the connection lasts.
  if (info.cluster_enabled === "1") await connection.attempt("READONLY");
  return (await connection.attempt("CLIENT", "NO-TOUCH", "ON")) !== null;
}

export async function readLazyfree(connection: Connection): Promise<Lazyfree> {
  const words = (await connection.attempt<Buffer[]>("CONFIG", "GET", "lazyfree-lazy-*"))?.map(String) ?? [];
  const isOn = (name: string) => (words.includes(name) ? words[words.indexOf(name) + 1] === "yes" : null);
  return { del: isOn("lazyfree-lazy-user-del"), expire: isOn("lazyfree-lazy-expire") };
}

/** Replicas acknowledge every second, so one that has been silent for longer is stalled or cut off. */
const LONGEST_LAG_SECONDS = 3;

/** The replicas that are in step with a primary, as it announces them. */
export function replicasOf(info: Info): Endpoint[] {
  if (isReplica(info)) return [];
  return Object.entries(info).flatMap(([field, value]) => {
    const [, host, port] = /^slave\d+ ip=([^,]+),port=([1-9]\d*),state=online/.exec(`${field} ${value}`) ?? [];
    const isLate = Number(/,lag=(\d+)/.exec(value)?.[1]) > LONGEST_LAG_SECONDS;
    return host && !isLate ? { host, port: Number(port) } : [];
  });
}
