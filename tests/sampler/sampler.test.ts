import { once } from "node:events";
import { connect, createServer } from "node:net";
import { describe, test } from "vitest";
import { AppHost } from "#lib/demo/app-host.ts";
import { sumOf } from "#lib/model/math.ts";
import { parseInfo } from "#lib/replies/info.ts";
import { isOnTheBrink } from "#lib/sampler/budget.ts";
import { SERVER_VERSION, startRedis } from "#tests/support/redis.ts";
import { startWatching } from "#tests/support/watch.ts";

const statsOf = async (redis) => parseInfo(await redis.admin.info("everything"));

describe.concurrent("the sampler", () => {
  test("leaves itself out of every figure, and holds one connection", async ({ expect }) => {
    await using redis = await startRedis();
    await using watching = startWatching(redis.target);
    await watching.samples(4);
    expect(watching.seen.sample.at(-1)).toMatchObject({
      connectedClients: 0,
      newConnectionsPerSecond: 0,
      commandsPerSecond: 0,
      networkInPerSecond: 0,
      networkOutPerSecond: 0,
    });
    expect(watching.watch.lastList.clients).toEqual([]);
    expect(watching.seen.commands.at(-1).commands).toEqual([]);
    // The other is this test's own.
    expect((await statsOf(redis)).total_connections_received).toBe("2");
  });

  test("counts what clients do", async ({ expect }) => {
    await using redis = await startRedis();
    await using watching = startWatching(redis.target);
    await watching.samples(1);
    for (const { call } of await new AppHost(redis.port, 11).openMany(40)) await call("GET a");
    await watching.samples(3);
    const total = (metric) => sumOf(watching.seen.sample, (sample) => sample[metric]);
    expect(total("newConnectionsPerSecond")).toBeCloseTo(40, -1.3);
    expect(total("commandsPerSecond")).toBeCloseTo(40, -1.3);
    expect(watching.seen.sample.at(-1).connectedClients).toBe(40);
    expect(
      sumOf(
        watching.seen.commands.flatMap(({ commands }) => commands),
        ({ calls }) => calls,
      ),
    ).toBe(40);
  });

  test("a counter reset, an outage and a restart are events, never rates", async ({ expect }) => {
    await using redis = await startRedis();
    await using watching = startWatching(redis.target);
    await watching.samples(2);
    await redis.admin.config("RESETSTAT");
    await watching.samples(2);
    await redis.stop();
    await expect.poll(() => watching.watch.status.state.kind).toBe("down");
    await using _again = await startRedis({ port: redis.port });
    await watching.samples(2);
    expect(watching.seen.event.map(({ kind }) => kind)).toEqual(["counter-reset", "outage", "restart", "recovery"]);
    const rates = watching.seen.sample.map((sample) => sample.commandsPerSecond);
    expect(rates.filter((rate) => rate === null)).toHaveLength(3);
    expect(rates.every((rate) => rate >= 0 && rate < 10)).toBe(true);
  });

  test("reads each slow command once", async ({ expect }) => {
    await using redis = await startRedis({ "slowlog-log-slower-than": 0 });
    await using watching = startWatching(redis.target);
    await watching.samples(1);
    await redis.admin.set("user:1", "secret");
    await watching.samples(3);
    expect(watching.seen.slowCommands.filter(({ command }) => command === "set")).toMatchObject([{ key: "user:1" }]);
  });

  test("evicts no key near maxmemory, and still lists every client", async ({ expect }) => {
    await using redis = await startRedis({ "maxmemory-policy": "allkeys-lru" });
    await using watching = startWatching(redis.target, { detailSeconds: 3600 });
    await redis.admin.eval("for i = 1, 5000 do redis.call('SET', i, i) end", 0);
    await new AppHost(redis.port, 11).openMany(800);
    // Redis shrinks the buffers of new clients within seconds, which would free room.
    await watching.samples(7);
    watching.sampler.stop();
    await redis.admin.config("SET", "maxmemory", Number((await statsOf(redis)).used_memory) + 150_000);
    await using second = startWatching(redis.target);
    await expect.poll(() => second.watch.lastList?.clients.length).toBe(801);
    const stats = await statsOf(redis);
    expect(stats.evicted_keys).toBe("0");
    expect(Number(/calls=(\d+)/.exec(stats["cmdstat_client|list"] ?? stats.cmdstat_client)[1])).toBeGreaterThan(8);
  });

  test.runIf(SERVER_VERSION >= 7)(
    "sends only INFO to a server on the brink of its first eviction",
    async ({ expect }) => {
      await using redis = await startRedis({ "maxmemory-policy": "allkeys-lru" });
      await redis.admin.eval("for i = 1, 5000 do redis.call('SET', i, i) end", 0);
      await redis.admin.config("SET", "maxmemory", "1gb");
      await Promise.all([redis.admin.ping(), statsOf(redis)]);
      await redis.admin.config("SET", "maxmemory", Number((await statsOf(redis)).used_memory) + 120_000);
      await using watching = startWatching(redis.target);
      await watching.samples(3);
      expect((await statsOf(redis)).evicted_keys).toBe("0");
      expect(watching.checkOf("idle-connections").summary).toMatch(/near maxmemory/);
    },
  );

  test("asks for maxclients where INFO lacks it, as before Redis 6.2, and follows a change", async ({ expect }) => {
    await using redis = await startRedis({ maxclients: 77 });
    await using hiding = createServer((client) => {
      const server = connect(redis.port, "127.0.0.1").setEncoding("latin1");
      client.on("error", () => server.destroy()).pipe(server);
      server.on("data", (text) => client.write(text.replace("maxclients:", "unheard_of:"), "latin1"));
    }).listen(0, "127.0.0.1");
    await once(hiding, "listening");
    await using watching = startWatching({ ...redis.target, port: hiding.address().port });
    await expect.poll(() => watching.checkOf("near-maxclients")?.summary).toMatch(/of 77 allowed/);
    await redis.admin.config("SET", "maxclients", 88);
    await expect.poll(() => watching.seen.sample.at(-1).maxClients).toBe(88);
  });

  test.for([
    ["6.2.16", false],
    ["7.0.15", true],
  ])("with little room, Redis %s is on that brink: %s", ([redis_version, expected], { expect }) => {
    expect(isOnTheBrink({ redis_version, maxmemory: "2000000", used_memory: "1900000" })).toBe(expected);
  });

  test("a blocked command costs only its own checks", async ({ expect }) => {
    await using redis = await startRedis();
    await redis.admin.acl("SETUSER", "narrow", "on", ">pw", "+ping", "+info");
    await using watching = startWatching({ ...redis.target, username: "narrow", password: "pw" });
    await watching.samples(3);
    expect(watching.checkOf("idle-connections")).toMatchObject({
      outcome: "unknown",
      summary: expect.stringContaining("+client|list"),
    });
    expect(watching.checkOf("connection-churn").outcome).toBe("fine");
  });
});
