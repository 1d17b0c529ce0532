import { COMMONS_POOL_DEFAULTS, type PoolSettings, SETTING_NAMES, type SettingName } from "./settings.ts";

/** How one library's pool differs from the others. The simulator has no other knowledge of clients. */
export type PoolClient = {
  label: string;
  /** The library's name for each setting that it has. The rest are fixed at `defaults`. */
  options: Partial<Record<SettingName, string>>;
  defaults: PoolSettings;
  /**
   * What closes idle connections. `evictor`: a periodic run with a hard and a soft limit. `reaper`: a run every idle
   * time. `quiet`: a timer that each return restarts. `borrow-one` and `borrow-all`: a borrow, checking the
   * connection it reached or all of them.
   */
  expiry: "evictor" | "reaper" | "quiet" | "borrow-one" | "borrow-all" | "never";
  /** When connections are opened to reach minIdle. With `start`, borrowed ones count towards it. */
  refill: "evictor" | "borrow" | "start" | "never";
  /** What follows when the server's `timeout` has closed an idle connection. */
  afterServerClose: "fail" | "replace" | "reconnect";
  /** Past maxIdle, close the longest idle connection and not the returned one. */
  closesOldest?: true;
  /** A borrower that starts a connect takes whichever connection is ready first. */
  takesFirstReady?: true;
  /** Validation sends a PING, which the server counts as activity. */
  validationPings?: true;
  keepAliveMs?: number;
  /** For libraries whose ordinary commands bypass the pool. */
  multiplexing?: string;
};

const COMMONS_POOL_OPTIONS = {
  maxTotal: "maxTotal",
  maxIdle: "maxIdle",
  minIdle: "minIdle",
  blockWhenExhausted: "blockWhenExhausted",
  maxWaitMs: "maxWait",
  lifo: "lifo",
  minEvictableIdleMs: "minEvictableIdleDuration",
  softMinEvictableIdleMs: "softMinEvictableIdleDuration",
  evictionIntervalMs: "timeBetweenEvictionRuns",
  testsPerEvictionRun: "numTestsPerEvictionRun",
  testWhileIdle: "testWhileIdle",
  testOnBorrow: "testOnBorrow",
};

const KEEPS_ALL = { ...COMMONS_POOL_DEFAULTS, maxIdle: -1, minEvictableIdleMs: -1 };

const clients = {
  jedis: {
    label: "Jedis",
    options: COMMONS_POOL_OPTIONS,
    defaults: {
      ...COMMONS_POOL_DEFAULTS,
      minEvictableIdleMs: 60_000,
      evictionIntervalMs: 30_000,
      testsPerEvictionRun: -1,
      testWhileIdle: true,
    },
    expiry: "evictor",
    refill: "evictor",
    afterServerClose: "fail",
    validationPings: true,
  },
  lettuce: {
    label: "Lettuce",
    options: COMMONS_POOL_OPTIONS,
    defaults: COMMONS_POOL_DEFAULTS,
    expiry: "evictor",
    refill: "evictor",
    afterServerClose: "reconnect",
    multiplexing:
      "Keep one client and leave Spring's shareNativeConnection on. Size the pool only for transactions, pipelines and blocking commands: without a pool, each of those opens its own connection.",
  },
  redisson: {
    label: "Redisson",
    options: {
      maxTotal: "connectionPoolSize",
      minIdle: "connectionMinimumIdleSize",
      minEvictableIdleMs: "idleConnectionTimeout",
    },
    defaults: { ...KEEPS_ALL, maxTotal: 64, minIdle: 24, maxWaitMs: 3000, minEvictableIdleMs: 10_000 },
    expiry: "reaper",
    refill: "start",
    afterServerClose: "reconnect",
    keepAliveMs: 30_000,
  },
  "go-redis": {
    label: "go-redis",
    options: {
      maxTotal: "PoolSize",
      maxIdle: "MaxIdleConns",
      minIdle: "MinIdleConns",
      maxWaitMs: "PoolTimeout",
      minEvictableIdleMs: "ConnMaxIdleTime",
    },
    // PoolSize is 10 for each core; this takes four.
    defaults: { ...KEEPS_ALL, maxTotal: 40, maxWaitMs: 6000, minEvictableIdleMs: 1_800_000 },
    expiry: "borrow-one",
    refill: "borrow",
    afterServerClose: "replace",
  },
  redigo: {
    label: "redigo",
    options: {
      maxTotal: "MaxActive",
      maxIdle: "MaxIdle",
      blockWhenExhausted: "Wait",
      minEvictableIdleMs: "IdleTimeout",
    },
    defaults: { ...KEEPS_ALL, maxTotal: -1, maxIdle: 0, blockWhenExhausted: false },
    expiry: "borrow-all",
    refill: "never",
    afterServerClose: "fail",
    closesOldest: true,
  },
  "redis-py": {
    label: "redis-py",
    options: { maxTotal: "max_connections", blockWhenExhausted: "BlockingConnectionPool", maxWaitMs: "timeout" },
    defaults: { ...KEEPS_ALL, maxTotal: 100, blockWhenExhausted: false, maxWaitMs: 20_000 },
    expiry: "never",
    refill: "never",
    afterServerClose: "replace",
  },
  "node-redis": {
    label: "node-redis",
    options: {
      maxTotal: "maximum",
      minIdle: "minimum",
      maxWaitMs: "acquireTimeout",
      minEvictableIdleMs: "cleanupDelay",
    },
    defaults: { ...KEEPS_ALL, maxTotal: 100, minIdle: 1, maxWaitMs: 3000, lifo: false, minEvictableIdleMs: 3000 },
    expiry: "quiet",
    refill: "start",
    afterServerClose: "reconnect",
    takesFirstReady: true,
    multiplexing:
      "Call createClient once per process and share it. Use createClientPool only for blocking commands and WATCH.",
  },
} satisfies Record<string, PoolClient>;

export type PoolClientId = keyof typeof clients;
export const POOL_CLIENTS: Record<PoolClientId, PoolClient> = clients;

/** Libraries with no pool to size, and what stops them churning. */
export const POOLLESS_CLIENTS = {
  ioredis: {
    label: "ioredis",
    fix: "One connection carries every command. Call new Redis() once per process and share it; churn means a client per request, or a reconnect loop.",
  },
  stackexchange: {
    label: "StackExchange.Redis",
    fix: "One connection carries every command. Keep a single ConnectionMultiplexer for the life of the process; churn means one per request.",
  },
  phpredis: {
    label: "phpredis",
    fix: "connect() opens a connection for each PHP request. Call pconnect(), which keeps one for each worker.",
  },
};

export type ClientId = PoolClientId | keyof typeof POOLLESS_CLIENTS;
export const ALL_CLIENTS: Record<ClientId, { label: string }> = { ...POOL_CLIENTS, ...POOLLESS_CLIENTS };
export const CLIENT_IDS = Object.keys(ALL_CLIENTS) as ClientId[];

export const hasPool = (id: string): id is PoolClientId => Object.hasOwn(POOL_CLIENTS, id);

export const settingsOf = ({ options }: PoolClient) => SETTING_NAMES.filter((name) => name in options);

export const optionName = ({ options }: PoolClient, name: SettingName) => options[name] ?? COMMONS_POOL_OPTIONS[name];
