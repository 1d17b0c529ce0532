import { SECOND } from "#lib/model/time.ts";
import { POOL_CLIENTS, type PoolClientId } from "#lib/pool/clients.ts";
import { COMMONS_POOL_DEFAULTS, type PoolSettings, type SettingName } from "#lib/pool/settings.ts";
import { normalise } from "./entry.ts";

/** How one library's settings are written. */
export type Dialect = {
  client: PoolClientId;
  /** What the text must mention. */
  sign: RegExp;
  /** Makes a pool even when it states no setting. */
  construction?: RegExp;
  /** Spellings besides the client's own option names. Null is a look-alike that sets something else. */
  aliases?: Record<string, SettingName | null>;
  /** Milliseconds in a bare number. */
  unitMs: number;
  /** What zero means where it is not zero: -1 for no limit, null for the library's default. */
  zeroMeans?: Partial<Record<SettingName, -1 | null>>;
  /** Common words, and the scopes in which they are a pool setting. */
  onlyInside?: Partial<Record<SettingName, RegExp>>;
  /** Pool classes that state a setting, or have other defaults. The first whose sign is found applies. */
  classes?: { sign: RegExp; states?: Partial<PoolSettings>; defaults?: Partial<PoolSettings> }[];
};

const COMMONS_POOL_ALIASES = {
  maxActive: "maxTotal",
  maxWaitMillis: "maxWaitMs",
  maxWaitDuration: "maxWaitMs",
  whenExhaustedAction: "blockWhenExhausted",
  minEvictableIdleTime: "minEvictableIdleMs",
  minEvictableIdleTimeMillis: "minEvictableIdleMs",
  softMinEvictableIdleTime: "softMinEvictableIdleMs",
  softMinEvictableIdleTimeMillis: "softMinEvictableIdleMs",
  timeBetweenEvictionRunsMillis: "evictionIntervalMs",
  durationBetweenEvictionRuns: "evictionIntervalMs",
} as const;

const NANOSECOND = 1e-6;

/** In order of preference, where two read as many settings. */
export const DIALECTS: Dialect[] = [
  {
    client: "redisson",
    sign: /redisson|Server(s)?Config|connection.?(PoolSize|pool.size|Minimum)/i,
    aliases: {
      masterConnectionPoolSize: "maxTotal",
      masterConnectionMinimumIdleSize: "minIdle",
      slaveConnectionPoolSize: null,
      slaveConnectionMinimumIdleSize: null,
      subscriptionConnectionPoolSize: null,
      subscriptionConnectionMinimumIdleSize: null,
    },
    unitMs: 1,
  },
  {
    client: "redigo",
    sign: /redigo|\. Pool \{|\b(MaxActive|MaxIdle) [:=]/,
    construction: /redis \. Pool \{/,
    unitMs: NANOSECOND,
    zeroMeans: { maxTotal: -1, minEvictableIdleMs: -1 },
  },
  {
    client: "go-redis",
    sign: /go-redis|Options \{|\bPoolSize\b|[mM]in.?[iI]dle.?[cC]onns|PoolTimeout/,
    construction: /redis \. \w*Options \{/,
    aliases: { IdleTimeout: "minEvictableIdleMs" },
    unitMs: NANOSECOND,
    zeroMeans: { maxTotal: null, maxIdle: -1, maxWaitMs: null, minEvictableIdleMs: null },
  },
  {
    client: "redis-py",
    sign: /redis|ConnectionPool|CONNECTION_POOL/i,
    construction: /ConnectionPool (\. from_url )?\(|redis \. (Strict)?Redis \(|django_redis/,
    unitMs: SECOND,
    zeroMeans: { maxTotal: null },
    onlyInside: { maxWaitMs: /BlockingConnectionPool|pool_kwargs|pool_options|redis_url/i, blockWhenExhausted: /^$/ },
    classes: [
      {
        sign: /BlockingConnectionPool/,
        states: { blockWhenExhausted: true },
        defaults: { maxTotal: 50 },
      },
      { sign: /\bConnectionPool\b/ },
    ],
  },
  {
    client: "node-redis",
    sign: /createClientPool|createPool/,
    construction: /createClientPool \(/,
    unitMs: 1,
    zeroMeans: { maxWaitMs: -1 },
  },
  {
    client: "jedis",
    sign: /(?:)/,
    construction: /\b(Jedis(Sentinel)?Pool(ed|Config)?|ConnectionPoolConfig) \(|\.JedisPoolConfig/,
    aliases: COMMONS_POOL_ALIASES,
    unitMs: 1,
    classes: [
      { sign: /(Jedis|Connection)PoolConfig/ },
      { sign: /GenericObjectPool|JedisPool(ed)? \(/, defaults: COMMONS_POOL_DEFAULTS },
    ],
  },
  {
    client: "lettuce",
    sign: /lettuce|ConnectionPoolSupport|StatefulRedis|BoundedPoolConfig/i,
    aliases: COMMONS_POOL_ALIASES,
    unitMs: 1,
    classes: [
      { sign: /BoundedPoolConfig/, defaults: { blockWhenExhausted: false, lifo: false, minEvictableIdleMs: -1 } },
    ],
  },
];

/** Every spelling that a dialect knows, normalised. */
export function vocabularyOf({ client, aliases = {} }: Dialect): Map<string, SettingName | null> {
  const own = Object.entries(POOL_CLIENTS[client].options).map(([setting, option]) => [option, setting]);
  const spellings = [...own, ...Object.entries(aliases)] as [string, SettingName | null][];
  return new Map(spellings.map(([option, setting]) => [normalise(option), setting]));
}
