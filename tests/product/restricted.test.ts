import { afterAll, describe, test } from "vitest";
import { startNoPoolApp } from "#tests/support/apps.ts";
import { startProduct } from "#tests/support/product.ts";
import { addPoolglassUser, SERVER_VERSION, startRedis } from "#tests/support/redis.ts";
import { watchedBy } from "#tests/support/watched.ts";

const product = await startProduct();
afterAll(() => product.stop());

async function blockedOn({ path }) {
  const { abilities } = await product.api(`${path}/abilities`, { method: "POST" });
  return Object.fromEntries(abilities.flatMap(({ command, why }) => (why ? [[command, why]] : [])));
}

async function scanOf({ path }, expect) {
  await product.api(`${path}/keys/scan`, { body: { fullSpeed: true } });
  await expect.poll(async () => (await product.api(`${path}/keys`)).reports).toHaveLength(1);
  return product.api(`/api/key-reports/${(await product.api(`${path}/keys`)).reports[0].id}`);
}

const addBigKey = (redis) => redis.admin.rpush("queue", ...Array.from({ length: 6000 }, (_, index) => index));
const unchecked = async ({ node }) =>
  (await node()).checks.flatMap(({ rule, outcome }) => (outcome === "unknown" ? rule : []));

describe.concurrent("restricted servers", () => {
  test("the least-privilege user can do all but kill, DEBUG, PFCOUNT and CONFIG, and can read no value", async ({
    expect,
  }) => {
    await using redis = await startRedis({ "enable-debug-command": "yes" });
    await addBigKey(redis);
    await addPoolglassUser(redis);
    const asPoolglass = redis.admin.duplicate({ username: "poolglass", password: "CHOOSE_A_PASSWORD" });
    await expect(asPoolglass.lrange("queue", 0, 1)).rejects.toThrow(/^NOPERM/);
    asPoolglass.disconnect();
    await redis.admin.acl("LOG", "RESET");
    const server = await watchedBy(product, `redis://poolglass:CHOOSE_A_PASSWORD@127.0.0.1:${redis.port}`);

    await using _app = startNoPoolApp({ port: redis.port, host: 11, qps: 200, seconds: 50 });
    await expect
      .poll(async () => (await server.node()).findings)
      .toContainEqual(expect.objectContaining({ host: "127.0.0.11" }));
    await expect.poll(() => unchecked(server), { timeout: 30_000 }).toEqual([]);
    expect(JSON.stringify(await scanOf(server, expect))).toContain('"key":"queue"');
    const denied = new Set((await redis.admin.acl("LOG", 100)).map((entry) => entry[entry.indexOf("object") + 1]));
    // Before 7.0 the log names no subcommand, and CLIENT NO-EVICT cannot be granted.
    expect(denied).toEqual(new Set(SERVER_VERSION >= 7 ? ["config|get"] : ["config", "client"]));

    const notPermitted = "Not permitted to this user.";
    expect(await blockedOn(server)).toEqual({
      "CLIENT KILL ID": notPermitted,
      "CONFIG GET": notPermitted,
      "DEBUG OBJECT": notPermitted,
      PFCOUNT: notPermitted,
    });
  });

  test("without CONFIG and DEBUG, as on ElastiCache, MemoryDB and Azure, settings can be declared", async ({
    expect,
  }) => {
    await using redis = await startRedis({
      "rename-command CONFIG": "hidden-config",
      "rename-command DEBUG": "hidden-debug",
    });
    await addBigKey(redis);
    const server = await watchedBy(product, redis.url);
    await expect.poll(server.state).toEqual({ kind: "up" });
    expect(await blockedOn(server)).toEqual({
      "CONFIG GET": expect.stringMatching(/^Blocked or renamed/),
      "DEBUG OBJECT": expect.stringMatching(/^Blocked/),
    });
    expect((await server.node()).timeoutSeconds).toBeNull();

    await product.api(server.path, { method: "PATCH", body: { declared: { timeoutSeconds: 300, lazyDelete: true } } });
    expect((await server.node()).timeoutSeconds).toBe(300);
    expect(JSON.stringify(await scanOf(server, expect))).toContain('"lazyfree":{"del":true,"expire":null}');
  });

  test("without CLIENT, MEMORY, OBJECT and SLOWLOG too, as on ElastiCache Serverless, the rest works", async ({
    expect,
  }) => {
    const blocked = ["CONFIG", "DEBUG", "CLIENT", "MEMORY", "OBJECT", "SLOWLOG"];
    await using redis = await startRedis(
      Object.fromEntries(blocked.map((name) => [`rename-command ${name}`, `hidden-${name}`])),
    );
    await addBigKey(redis);
    const server = await watchedBy(product, redis.url);
    await using _app = startNoPoolApp({ port: redis.port, host: 11, qps: 200, seconds: 50 });
    await expect.poll(server.rules).toEqual(["connection-churn"]);
    expect((await server.node()).findings[0].host).toBeUndefined();
    expect(await unchecked(server)).toEqual(
      expect.arrayContaining(["idle-connections", "slow-command", "monitor-running"]),
    );
    expect(await unchecked(server)).not.toContain("near-maxclients");
    expect(JSON.stringify(await scanOf(server, expect))).toContain('"length":6000');
  });
});
