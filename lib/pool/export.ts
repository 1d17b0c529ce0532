import { formatList } from "#lib/model/format.ts";
import { SECOND } from "#lib/model/time.ts";
import { optionName, POOL_CLIENTS, type PoolClientId, settingsOf } from "./clients.ts";
import { isDuration, type PoolSettings, type SettingName } from "./settings.ts";

export type Snippet = { format: string; text: string };

type Option = { setting: SettingName; name: string; value: number | boolean };
type Writer = (options: Option[], settings: PoolSettings) => string;

const lines = (options: Option[], line: (option: Option) => string) => options.map(line).join("\n");
const indent = (text: string, by: string) => text.replace(/^(?=.)/gm, by);
const wholeSeconds = (ms: number) => ms > 0 && ms % SECOND === 0;

const setterOf = (name: string) => `.set${name.charAt(0).toUpperCase()}${name.slice(1)}`;

function javaSetter({ setting, name, value }: Option): string {
  const ms = Number(value);
  const duration = wholeSeconds(ms) ? `Duration.ofSeconds(${ms / SECOND})` : `Duration.ofMillis(${ms})`;
  return `${setterOf(name)}(${isDuration(setting) ? duration : value})`;
}

const java =
  (poolClass: string, use: string): Writer =>
  (options) =>
    `var poolConfig = new ${poolClass}();\n${lines(options, (option) => `poolConfig${javaSetter(option)};`)}\n${use}`;

const springBean =
  (client: string, poolClass: string, use: string): Writer =>
  (...input) =>
    `@Bean\n${client}ClientConfigurationBuilderCustomizer redisPool() {\n${indent(java(poolClass, use)(...input), "  ")}\n}`;

const SPRING_KEYS: Partial<Record<SettingName, string>> = {
  maxTotal: "max-active",
  maxIdle: "max-idle",
  minIdle: "min-idle",
  maxWaitMs: "max-wait",
  evictionIntervalMs: "time-between-eviction-runs",
};

/** Spring Boot has properties for five settings. The comment names those that it leaves wrong. */
function spring(client: PoolClientId, syntax: "yaml" | "properties"): Writer {
  return (options) => {
    const path = ["spring", "data", "redis", client, "pool"];
    const { defaults } = POOL_CLIENTS[client];
    const lost = options.filter(({ setting, value }) => !SPRING_KEYS[setting] && value !== defaults[setting]);
    const names = formatList(lost.map(({ name }) => name));
    const comment = names && `# No property sets ${names}: use the Spring bean for that.\n`;
    const body = lines(
      options.filter(({ setting }) => SPRING_KEYS[setting]),
      ({ setting, value }) =>
        `${SPRING_KEYS[setting]}${syntax === "yaml" ? ": " : "="}${value}${isDuration(setting) ? "ms" : ""}`,
    );
    if (syntax === "properties") return comment + indent(body, `${path.join(".")}.`);
    return comment + path.reduceRight((inner, key) => `${key}:\n${indent(inner, "  ")}`, body);
  };
}

/** The idle times' names before commons-pool2 2.12. Later versions still accept them. */
const olderName = (name: string) => name.replace("Duration", "Time");

const springXml: Writer = (options) =>
  `<bean id="poolConfig" class="redis.clients.jedis.JedisPoolConfig">\n${lines(options, ({ setting, name, value }) => {
    const property = isDuration(setting) ? `${olderName(name)}Millis` : name;
    return `  <property name="${property}" value="${value}"/>`;
  })}\n</bean>`;

/** Both Go clients write an unlimited size as 0. `off` is the duration that turns a limit off. */
function goFields(options: Option[], off: number): string {
  const width = Math.max(...options.map(({ name }) => name.length)) + 2;
  return lines(options, ({ setting, name, value }) => {
    const ms = Number(value);
    const duration = wholeSeconds(ms) ? `${ms / SECOND} * time.Second` : `${ms} * time.Millisecond`;
    const written = isDuration(setting) ? (ms < 0 ? off : duration) : value === -1 ? 0 : value;
    return `\t${`${name}:`.padEnd(width)}${written},`;
  });
}

function pythonPool({ maxTotal, maxWaitMs, blockWhenExhausted }: PoolSettings) {
  const timeout = blockWhenExhausted ? [["timeout", maxWaitMs < 0 ? "None" : maxWaitMs / SECOND]] : [];
  return {
    poolClass: `redis.${blockWhenExhausted ? "Blocking" : ""}ConnectionPool`,
    keywords: [["max_connections", maxTotal], ...timeout],
  };
}

const redisPy: Writer = (_, settings) => {
  const { poolClass, keywords } = pythonPool(settings);
  const args = keywords.map(([name, value]) => `${name}=${value}`).join(", ");
  return `# Once per process, not per request.\npool = ${poolClass}.from_url(REDIS_URL, ${args})\nclient = redis.Redis(connection_pool=pool)`;
};

const djangoRedis: Writer = (_, settings) => {
  const { poolClass, keywords } = pythonPool(settings);
  return `CACHES = {
    "default": {
        "BACKEND": "django_redis.cache.RedisCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": {
            "CONNECTION_POOL_CLASS": "${poolClass}",
            "CONNECTION_POOL_KWARGS": {${keywords.map(([name, value]) => `"${name}": ${value}`).join(", ")}},
        },
    },
}`;
};

/** Written to compile on Java 8 and older Jedis too, where JedisPool is most used. */
const jedisPool: Writer = (options, settings) => {
  const older = options.map((option) => ({ ...option, name: olderName(option.name) }));
  const text = java("JedisPoolConfig", "JedisPool pool = new JedisPool(poolConfig, host, port);")(older, settings);
  return text.replace("var", "JedisPoolConfig");
};

const LETTUCE_POOL = "GenericObjectPoolConfig<StatefulRedisConnection<String, String>>";

const WRITERS: Record<PoolClientId, Record<string, Writer>> = {
  jedis: {
    JedisPool: jedisPool,
    RedisClient: java(
      "ConnectionPoolConfig",
      "var client = RedisClient.builder().hostAndPort(host, port).poolConfig(poolConfig).build();",
    ),
    "Spring bean": springBean(
      "Jedis",
      "JedisPoolConfig",
      "return builder -> builder.usePooling().poolConfig(poolConfig);",
    ),
    "Spring YAML": spring("jedis", "yaml"),
    "Spring properties": spring("jedis", "properties"),
    "Spring XML": springXml,
  },
  lettuce: {
    Java: java(LETTUCE_POOL, "var pool = ConnectionPoolSupport.createGenericObjectPool(client::connect, poolConfig);"),
    "Spring bean": springBean(
      "Lettuce",
      "GenericObjectPoolConfig<StatefulConnection<?, ?>>",
      "return builder -> ((LettucePoolingClientConfigurationBuilder) builder).poolConfig(poolConfig);",
    ),
    "Spring YAML": spring("lettuce", "yaml"),
    "Spring properties": spring("lettuce", "properties"),
  },
  redisson: {
    YAML: (options) => `singleServerConfig:\n${lines(options, ({ name, value }) => `  ${name}: ${value}`)}`,
    Java: (options) =>
      `config.useSingleServer()\n${lines(options, ({ name, value }) => `    ${setterOf(name)}(${value})`)};`,
  },
  "go-redis": {
    Go: (options) => `client := redis.NewClient(&redis.Options{\n\tAddr: addr,\n\n${goFields(options, -1)}\n})`,
  },
  redigo: {
    Go: (options) =>
      `// Borrow with GetContext and a deadline: Wait has no limit of its own.\npool := &redis.Pool{\n\tDial: func() (redis.Conn, error) { return redis.Dial("tcp", addr) },\n\n${goFields(options, 0)}\n}`,
  },
  "redis-py": { Python: redisPy, "django-redis": djangoRedis },
  "node-redis": {
    JavaScript: (options) =>
      `const pool = createClientPool({ url }, {\n${lines(options, ({ name, value }) => `  ${name}: ${value === -1 ? 0 : value},`)}\n});\nawait pool.connect();`,
  },
};

/** The settings in each form that the client's users write them in, with its real option names. */
export function exportSnippets(clientId: PoolClientId, settings: PoolSettings): Snippet[] {
  const client = POOL_CLIENTS[clientId];
  const options = settingsOf(client).map((setting) => ({
    setting,
    name: optionName(client, setting),
    value: settings[setting],
  }));
  return Object.entries(WRITERS[clientId]).map(([format, write]) => ({ format, text: write(options, settings) }));
}
