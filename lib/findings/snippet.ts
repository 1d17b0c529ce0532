import type { Finding } from "#lib/model/finding.ts";

export type Snippet = { title: string; text: string };

/** By `lib-name`. Each is relative to the settings in place, since the server cannot see those. */
type ByLibrary = { jedis: string } & Record<string, string>;

const KEEP_IDLE: ByLibrary = {
  jedis: "poolConfig.setMaxIdle(poolConfig.getMaxTotal());",
  lettuce: "poolConfig.setMaxIdle(poolConfig.getMaxTotal());",
  "go-redis": "options.MaxIdleConns = 0 // no limit but PoolSize",
};

const ONE_CLIENT: ByLibrary = {
  jedis: "// Once per process, not per request:\nstatic final JedisPool POOL = new JedisPool(poolConfig, host, port);",
  lettuce:
    "// Once per process, and shared by all threads:\nstatic final StatefulRedisConnection<String, String> CONNECTION = client.connect();",
  "go-redis": "// Once per process, not per request:\nvar client = redis.NewClient(options)",
  "redis-py": "# Once per process, at module level:\nclient = redis.Redis.from_url(url)",
  "node-redis": "// Once per process, at module level:\nexport const client = await createClient({ url }).connect();",
  ioredis: "// Once per process, at module level:\nexport const client = new Redis(url);",
};

const SOFT_EVICTION: ByLibrary = {
  jedis:
    "poolConfig.setMinEvictableIdleTime(Duration.ofMillis(-1));\npoolConfig.setSoftMinEvictableIdleTime(Duration.ofMinutes(10));\npoolConfig.setTimeBetweenEvictionRuns(Duration.ofSeconds(30));",
  "go-redis": "options.ConnMaxIdleTime = 10 * time.Minute",
};

const RETURN_IT: ByLibrary = {
  jedis: "try (Jedis jedis = pool.getResource()) {\n    // It goes back to the pool however this block ends.\n}",
};

const FOR_CLIENTS: Record<string, ByLibrary> = {
  "small-max-idle": KEEP_IDLE,
  unknown: KEEP_IDLE,
  "no-pool": ONE_CLIENT,
  eviction: SOFT_EVICTION,
  "idle-connections": SOFT_EVICTION,
  "connection-leak": RETURN_IT,
  "pool-ceiling": { jedis: "poolConfig.setMaxWait(Duration.ofSeconds(2));" },
};

const FOR_THE_SERVER: Record<string, string> = {
  "server-timeout": "timeout 0\ntcp-keepalive 300",
  "output-buffer": "# From Redis 7.0:\nmaxmemory-clients 10%",
  "query-buffer": "# From Redis 7.0:\nmaxmemory-clients 10%",
};

/** The configuration that carries a finding's fix out, where there is one. */
export function snippetFor({ rule, kind = rule, library = "" }: Finding): Snippet | null {
  if (FOR_THE_SERVER[kind]) return { title: "In redis.conf", text: FOR_THE_SERVER[kind] };
  const snippets = FOR_CLIENTS[kind];
  if (!snippets) return null;
  const name = library.toLowerCase();
  return Object.hasOwn(snippets, name)
    ? { title: `For ${library}`, text: snippets[name] as string }
    : { title: "For Jedis, as an example", text: snippets.jedis };
}
