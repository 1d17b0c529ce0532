import { type Client, hasAddress } from "#lib/model/client.ts";
import { maxBy, median } from "#lib/model/math.ts";
import type { Metric, Sample } from "#lib/model/sample.ts";
import type { ClientId } from "./clients.ts";

/** New connections and commands a second, handshakes apart. */
export type Load = { requests: number; churn: number };

const RUN_LENGTH = 10;

/** The highest median of ten samples in a row, and when that was. A deploy's one busy second does not count. */
export function sustainedPeak(samples: Sample[], metric: Metric) {
  const rated = samples.filter((sample) => sample[metric] !== null);
  const runs = rated.slice(0, Math.max(1, rated.length - RUN_LENGTH + 1)).map(({ at: from }, start) => {
    const run = rated.slice(start, start + RUN_LENGTH);
    return { from, to: run.at(-1)?.at ?? from, rate: median(run.map((sample) => sample[metric] ?? 0)) };
  });
  return maxBy(runs, ({ rate }) => rate);
}

/** How each library names itself in CLIENT LIST's lib-name. Redisson, redigo and phpredis do not. */
const LIBRARY_NAMES: [ClientId, RegExp][] = [
  ["jedis", /^jedis/i],
  ["lettuce", /^lettuce/i],
  ["go-redis", /^go-redis/i],
  ["redis-py", /^redis-py/i],
  ["node-redis", /^node-redis/i],
  ["ioredis", /^ioredis/i],
  ["stackexchange", /^SE\.Redis/i],
];

/** An address with connections that serve requests. `client` is the library that most of them name. */
export type AppHost = { host: string; open: number; client: ClientId | undefined };

/** Those with the most connections first. `named` is included even if the list caught none of its connections. */
export function appHosts(clients: Client[], named?: string | null): AppHost[] {
  const serving = clients.filter((client) => client.class !== "by-design" && hasAddress(client));
  const byHost = Map.groupBy(serving, ({ host }) => host);
  if (named) byHost.getOrInsert(named, []);
  const hosts = Array.from(byHost, ([host, held]) => {
    const libraries = Map.groupBy(held, ({ library }) => LIBRARY_NAMES.find(([, name]) => name.test(library))?.[0]);
    libraries.delete(undefined);
    return { host, open: held.length, client: maxBy(libraries, ([, naming]) => naming.length)?.[0] };
  });
  return hosts.sort((a, b) => b.open - a.open);
}
