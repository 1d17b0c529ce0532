// biome-ignore-all lint/suspicious/noTemplateCurlyInString: Spring's placeholders look like JavaScript's

/** What each shows, the text, and the client and settings that it states. */
// biome-ignore format: a table
export const SNIPPETS = [
  ["Jedis 2.1 setters", `JedisPoolConfig c = new JedisPoolConfig();
c.setMaxActive(500); c.setMaxWait(1000 * 100);
c.setWhenExhaustedAction(GenericObjectPool.WHEN_EXHAUSTED_FAIL);`, "jedis", { maxTotal: 500, maxWaitMs: 100_000, blockWhenExhausted: false }],
  ["constants, before and after their use", `class Cache {
  private static final int MAX_WAIT = 3;
  static {
    var config = new JedisPoolConfig();
    config.setMaxWait(Duration.ofSeconds(MAX_WAIT));
    config.setMaxTotal(SIZE);
    config.setMinIdle(SIZE / 4);
    config.setMinEvictableIdleTimeMillis(TimeUnit.MINUTES.toMillis(5));
    config.setTimeBetweenEvictionRunsMillis(Duration.ofSeconds(30).toMillis());
  }
  private static int SIZE = 50;
}`, "jedis", { maxTotal: 50, minIdle: 12, maxWaitMs: 3000, minEvictableIdleMs: 300_000, evictionIntervalMs: 30_000 }],
  ["injected fields", `@Value("\${redis.total:64}")
private int maxTotal;
@Value("\${redis.idle}") private int maxIdle;
public void setMinIdle(int minIdle) { this.minIdle = minIdle; }
JedisPoolConfig pool() { poolConfig.setMaxTotal(maxTotal); poolConfig.setMaxIdle(maxIdle); }`, "jedis", { maxTotal: 64 }],
  ["Jedis beside Druid and an HTTP pool", `DruidDataSource a = new DruidDataSource();
a.setMaxActive(20); a.setMinIdle(2);
var manager = new PoolingHttpClientConnectionManager();
manager.setMaxTotal(400);
var b = new JedisPoolConfig(); // it's shared
b.setMaxTotal(30);`, "jedis", { maxTotal: 30 }],
  ["a later setter", "config.setMaxIdle(8);\nconfig.setMaxIdle(\n  16\n);", "jedis", { maxIdle: 16 }],
  ["Kotlin durations", "val config = JedisPoolConfig()\nconfig.maxTotal = 9\nconfig.setMaxWait(2.seconds.toJavaDuration())", "jedis", { maxTotal: 9, maxWaitMs: 2000 }],
  ["Lettuce's builder", "var c = BoundedPoolConfig.builder().maxTotal(20).maxIdle(10).build();", "lettuce", { maxTotal: 20, maxIdle: 10 }],
  ["Spring Boot 1", "spring.redis.pool.max-active=-1\nspring.redis.pool.max-wait=PT2S # was 5\nspring.datasource.max-idle=3", "jedis", { maxTotal: -1, maxWaitMs: 2000 }],
  ["an application's own properties", "jdbc.maxActive=9\nredis.pool.maxTotal=300\nredis.testOnBorrow=true\nmail.maxIdle=1", "jedis", { maxTotal: 300, testOnBorrow: true }],
  ["bare properties", "maxTotal = 150\nmaxIdle = 8", "jedis", { maxTotal: 150, maxIdle: 8 }],
  ["environment variables", "export SPRING_DATA_REDIS_LETTUCE_POOL_MAX_ACTIVE=32\nSPRING_DATA_REDIS_LETTUCE_POOL_MAXIDLE=\"16\"", "lettuce", { maxTotal: 32, maxIdle: 16 }],
  ["a Kubernetes env list", "env:\n  - name: SPRING_REDIS_JEDIS_POOL_MAX_IDLE\n    value: \"12\"", "jedis", { maxIdle: 12 }],
  ["YAML with tabs, dotted keys and Druid", "spring:\n\tdatasource.druid:\n\t\tmax-active: 5\n\tredis.jedis.pool:\n\t\tmax-active: '70' # (peak)\n\t\tmax-wait: -1", "jedis", { maxTotal: 70, maxWaitMs: -1 }],
  ["the first of two profiles", "spring.redis.lettuce.pool: {max-active: 4}\n---\nspring.redis.lettuce.pool:\n  max-active: 40\n  min-idle: 2", "lettuce", { maxTotal: 4 }],
  ["a nested placeholder", "spring.redis.jedis.pool.max-idle=${A:${B:6}}", "jedis", { maxIdle: 6 }],
  ["a placeholder that the file defines", "size=40\nspring.redis.jedis.pool.max-active=${size:8}\nspring.redis.jedis.pool.max-idle=${spring.redis.jedis.pool.max-idle:3}", "jedis", { maxTotal: 40, maxIdle: 3 }],
  ["XML with a prefix, and its properties file", '<beans:bean class="JedisPoolConfig">\n<beans:property name="maxTotal" value="${cache.size}"/>\n</beans:bean>\ncache.size=300', "jedis", { maxTotal: 300 }],
  ["a YAML merge", "shared: &sizes\n  max-active: 50\n  max-idle: 25\nspring.redis.jedis.pool:\n  max-idle: 30\n  <<: *sizes", "jedis", { maxTotal: 50, maxIdle: 30 }],
  ["YAML that lost its spaces", "redis:\n  pool:\n    max-active:200\n    max-wait:-1", "jedis", { maxTotal: 200, maxWaitMs: -1 }],
  ["properties with colons", "redis.pool.max-active: 20\nredis.pool.max-wait: 2s\nredis.pool.max-idle = 10", "jedis", { maxTotal: 20, maxWaitMs: 2000, maxIdle: 10 }],
  ["Spring's choice of client", "spring.data.redis:\n  client-type: jedis\n  jedis.pool.max-active: 16\n  lettuce.pool: {max-active: 32, max-idle: 32}", "jedis", { maxTotal: 16 }],
  ["the library's constants", "c.setMaxTotal(GenericObjectPoolConfig.DEFAULT_MAX_TOTAL * 5);\nc.setMaxWait(Duration.of(3, ChronoUnit.SECONDS));", "jedis", { maxTotal: 40, maxWaitMs: 3000 }],
  ["XML with p: and value elements", `<bean class="redis.clients.jedis.JedisPoolConfig" p:maxTotal="90">
  <!-- <property name="minIdle" value="1"/> -->
  <property name="maxIdle"><value> 45 </value></property>`, "jedis", { maxTotal: 90, maxIdle: 45 }],
  ["Redisson's chain", `config.useClusterServers()
  .setSlaveConnectionPoolSize(10)
  .setMasterConnectionPoolSize(100)
  .setTimeout(3000).setIdleConnectionTimeout(15_000);`, "redisson", { maxTotal: 100, minEvictableIdleMs: 15_000 }],
  ["Redisson's JSON", '{"singleServerConfig":{"subscriptionConnectionPoolSize":50,"connectionPoolSize":32}}', "redisson", { maxTotal: 32 }],
  ["Redisson's XML", '<redisson:single-server address="redis://a" connection-pool-size="48"/>', "redisson", { maxTotal: 48 }],
  ["go-redis beside other pools", `const (
	poolSize = 25
	waitSeconds = 3
)
db.SetMaxIdleConns(2)
t := &http.Transport{MaxIdleConns: 100}
opt := &redis.Options{PoolSize: poolSize, PoolTimeout: time.Duration(waitSeconds) * time.Second, IdleTimeout: -1}
opt.MinIdleConns = 5`, "go-redis", { maxTotal: 25, minIdle: 5, maxWaitMs: 3000, minEvictableIdleMs: -1 }],
  ["go-redis fields alone", "PoolSize: 10 * runtime.NumCPU(),\nMaxIdleConns: 0,\nMinIdleConns: 4,", "go-redis", { maxIdle: -1, minIdle: 4 }],
  ["redigo's zero", "return &redis.Pool{MaxIdle: 3, MaxActive: 0, IdleTimeout: 240 * time.Second}", "redigo", { maxTotal: -1, maxIdle: 3, minEvictableIdleMs: 240_000 }],
  ["Python defaults and None", `pool = redis.BlockingConnectionPool(
    max_connections=int(os.getenv("POOL", "40")) // 2,  # per worker
    timeout=None,
)`, "redis-py", { maxTotal: 20, maxWaitMs: -1, blockWhenExhausted: true }],
  ["an unused import", "from redis import BlockingConnectionPool, Redis\nr = Redis(max_connections=2 ** 4)\nrequests.get(u, timeout=5)", "redis-py", { maxTotal: 16 }],
  ["a URL's query", 'r = redis.from_url("redis://:secret@cache/0?max_connections=12")', "redis-py", { maxTotal: 12 }],
  ["node-redis", "const pool = createClientPool({ url }, { minimum: 2, maximum: 20, acquireTimeout: 0 });", "node-redis", { maxTotal: 20, minIdle: 2, maxWaitMs: -1 }],
];
