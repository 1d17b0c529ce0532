import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { POOL_CLIENTS, settingsOf } from "#lib/pool/clients.ts";
import { readPoolConfig } from "#lib/pool/config/read-config.ts";
import { exportSnippets } from "#lib/pool/export.ts";
import { pickSettings } from "#lib/pool/settings.ts";
import { SNIPPETS } from "./config-snippets.ts";
import { recommendFor } from "./support.ts";

const CORPUS = join(import.meta.dirname, "../corpus/pool-configs");
const cases = readdirSync(CORPUS).map((name) => {
  const [expected, input] = readdirSync(join(CORPUS, name)).map((file) =>
    readFileSync(join(CORPUS, name, file), "utf8"),
  );
  return { name, input, ...JSON.parse(expected) };
});

function statedIn(text) {
  const config = readPoolConfig(text);
  return [config?.client, { ...config?.settings, ...config?.tuning }];
}

const WRAPPINGS = {
  "as it is": (text) => text,
  "from Windows": (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
  "in a fence": (text) => `Here is our config:\n\n\`\`\`\n${text}\`\`\`\n`,
  indented: (text) => text.replace(/^/gm, "    "),
  quoted: (text) => text.replace(/^/gm, "> "),
  "from a web page": (text) => text.replaceAll(" ", "\u00a0"),
};

describe.each(Object.entries(WRAPPINGS))("the corpus, %s", (_, wrap) => {
  test.each(cases)("$name", ({ input, client, settings }) => {
    const config = readPoolConfig(wrap(input));
    expect([config.client, config.settings]).toEqual([client, settings]);
  });
});

test.each(SNIPPETS)("reads %s", (_, text, client, settings) => {
  expect(statedIn(text)).toEqual([client, settings]);
});

test.each([
  ["prose", "Our pool is slow and max idle time seems long."],
  ["a database pool", "spring.datasource.tomcat.max-active=50\nspring.datasource.tomcat.max-idle=8"],
  ["a client list", "id=3 addr=10.0.0.1:4000 name=pool-1 age=5 idle=0 cmd=get"],
  ["MySQL's config", "[mysqld]\nmax_connections = 500"],
  [
    "a stack trace",
    "JedisException: Could not get a resource from the pool\n at redis.clients.jedis.JedisPool.getResource(JedisPool.java:226)",
  ],
  ["commented-out code", "/* config.setMaxTotal(5);\nconfig.setMaxIdle(5); */"],
])("%s is no pool config", (_, text) => expect(readPoolConfig(text)).toBeNull());

describe("review", () => {
  const rulesOf = (text) => readPoolConfig(text).findings.map(({ rule }) => rule);

  test("judges stated values together with defaults", () => {
    expect(rulesOf("var c = new JedisPoolConfig(); c.setMaxTotal(150);")).toContain("pool-max-idle");
    expect(rulesOf("p := &redis.Pool{MaxActive: 9, MaxIdle: 9, IdleTimeout: 240}")).toEqual(["pool-short-idle-time"]);
  });

  test("takes the defaults of the class in use", () => {
    const intervalOf = (text) => readPoolConfig(text).defaults.evictionIntervalMs;
    expect(intervalOf("new JedisPool(new JedisPoolConfig(), host);")).toBe(30_000);
    expect(intervalOf("new JedisPool(host, 6379);")).toBe(-1);
  });

  test("flags what it cannot resolve, and does not judge it", () => {
    const text = "config.setMaxTotal(150); config.setMaxIdle(props.idle);";
    expect(readPoolConfig(text).unresolved).toEqual([
      { setting: "maxIdle", reason: expect.stringContaining("props.idle") },
    ]);
    expect(rulesOf(text)).not.toContain("pool-max-idle");
  });

  test("says when Spring's pool is switched off", () => {
    const { notes } = readPoolConfig("spring.redis.jedis.pool.max-active=9\nspring.redis.jedis.pool.enabled=false");
    expect(notes).toEqual([expect.stringContaining("pool.enabled is false")]);
  });

  test("says when there is another pool", () => {
    const config = readPoolConfig("a.setMaxTotal(1); a.setMaxIdle(1); b.setMaxTotal(2); b.setMinIdle(2);");
    expect([config.settings, config.notes]).toEqual([
      { maxTotal: 1, maxIdle: 1 },
      [expect.stringContaining("1 more pool")],
    ]);
  });
});

test.each([
  "spring.redis.password=hunter2\nspring.redis.jedis.pool.max-active=hunter2",
  'redis.ConnectionPool(password="hunter2", max_connections=limit("redis://:hunter2@db"))',
  'redis.ConnectionPool(max_connections=os."hunter2")',
])("no password reaches the result: %s", (text) => {
  expect(JSON.stringify(readPoolConfig(text))).toMatch(/^(?!.*hunter2).*could not be read/);
});

test("refuses a config past the size limit", () => {
  expect(() => readPoolConfig("config.setMaxTotal(8);\n".repeat(10_000))).toThrow(/200,000 characters/);
});

test("refuses YAML whose aliases multiply it", () => {
  const lines = (line) => Array.from({ length: 500 }, (_, i) => line(i)).join("\n");
  const text = `pool: &a\n${lines((i) => `  k${i}: 1`)}\n${lines((i) => `c${i}: *a`)}`;
  expect(() => readPoolConfig(text)).toThrow(/50,000 keys/);
});

test.each(["(", "{a:", "/*", '"', "a.", "<a>", "- ", "x=x+x;", "a-"])("%j repeated is read or refused", (unit) => {
  for (const head of [
    "c.setMaxTotal(",
    "redis:\n  max-idle: ",
    "redis.max-idle=1\n",
    '<bean class="JedisPoolConfig">',
  ]) {
    try {
      readPoolConfig(head + unit.repeat(10_000));
    } catch (error) {
      expect(error.name).toBe("UserError");
    }
  }
});

test("a damaged config gives finite settings or nothing", async () => {
  const texts = fc.constantFrom(...cases.map(({ input }) => input), ...SNIPPETS.map(([, text]) => text));
  await fc.assert(
    fc.property(texts, fc.nat(600), fc.nat(20), fc.string(), (text, at, cut, junk) => {
      const config = readPoolConfig(text.slice(0, at) + junk + text.slice(at + cut));
      for (const value of Object.values(config?.settings ?? {})) expect(Number.isFinite(Number(value))).toBe(true);
    }),
    { numRuns: 1000 },
  );
});

test("importing an export gives back the same settings", async () => {
  const SPRING = ["maxTotal", "maxIdle", "minIdle", "maxWaitMs", "evictionIntervalMs"];
  const traffic = fc.record({
    client: fc.constantFrom(...Object.keys(POOL_CLIENTS)),
    qps: fc.integer({ min: 1, max: 50_000 }),
    burst: fc.integer({ min: 1, max: 100 }),
    connectTimeoutMs: fc.constantFrom(1, 250, 2000),
    serverTimeoutSeconds: fc.constantFrom(0, 7, 300),
    goalChurn: fc.constantFrom(0, 0.005),
  });
  await fc.assert(
    fc.property(traffic, (inputs) => {
      const { settings } = recommendFor(inputs);
      for (const { format, text } of exportSnippets(inputs.client, settings)) {
        const names = /Spring (YAML|properties)/.test(format) ? SPRING : settingsOf(POOL_CLIENTS[inputs.client]);
        expect(statedIn(text), text).toEqual([inputs.client, pickSettings(settings, names)]);
      }
    }),
  );
});
