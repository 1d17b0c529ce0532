import { setTimeout as sleep } from "node:timers/promises";
import { describe, test } from "vitest";
import { AppHost } from "#lib/demo/app-host.ts";
import { startPoolApp } from "#tests/support/apps.ts";
import { startRedis } from "#tests/support/redis.ts";
import { stage } from "#tests/support/stage.ts";
import { startWatching } from "#tests/support/watch.ts";

// Each fault is played on a real Redis by host .11, beside its harmless twin on host .21.

const GUILTY = "127.0.0.11";
const MB = 1024 ** 2;

describe.concurrent("on a real server", () => {
  test("connection-leak, beside blocked workers that multiply", async ({ expect }) => {
    await using scene = await stage({ redis: { maxclients: 1000 } });
    scene.every(200, async () => (await scene.guilty.open()).call("GET a"));
    scene.every(200, async () => (await scene.twin.open()).socket.write("BLPOP jobs 0\r\n"));
    await scene.finding("connection-leak", expect);
    await scene.samples(8);
    const { summary, magnitude } = await scene.finding("connection-leak", expect);
    expect(summary).toMatch(/maxclients is reached in [234](\.\d)? min/);
    expect(magnitude / 300).toBeCloseTo(1, 0);
    expect(scene.everBlamed("connection-leak")).toEqual([GUILTY]);
  });

  test("a new pool that grows at each record burst is no leak", async ({ expect }) => {
    await using scene = await stage();
    await scene.samples(3);
    const inUse = await scene.twin.openMany(20);
    scene.every(200, () => Promise.all(inUse.map(({ call }) => call("GET a"))));
    for (let burst = 0; burst < 4; burst++) {
      for (const { call } of await scene.twin.openMany(4)) await call("GET a");
      await scene.samples(4);
    }
    expect(scene.seen.findings.filter(({ rule }) => rule === "connection-leak")).toEqual([]);
  });

  test("connection-leak, of clients that keep themselves alive", async ({ expect }) => {
    await using scene = await stage();
    scene.every(200, async () => {
      const { call } = await scene.guilty.open();
      scene.every(3000, () => call("PING"));
      await call("PING");
    });
    expect((await scene.finding("connection-leak", expect)).host).toBe(GUILTY);
  });

  test("pool-ceiling, beside a pool that is full because minIdle equals maxTotal", async ({ expect }) => {
    await using scene = await stage();
    const common = { port: scene.redis.port, seconds: 50, "max-total": 8 };
    await using _starved = startPoolApp({ ...common, host: 11, qps: 100, "hold-ms": 100, "max-wait-ms": 100 });
    await using _full = startPoolApp({ ...common, host: 21, qps: 20, "min-idle": 8, "evict-every-ms": 500 });
    expect((await scene.finding("pool-ceiling", expect)).summary).toMatch(/exactly 8 connections/);
    await scene.samples(3);
    expect(scene.watch.evidence.book.clientsAt("127.0.0.21")).toHaveLength(8);
    expect(scene.everBlamed("pool-ceiling")).toEqual([GUILTY]);
  });

  test("pool-ceiling, for a pool that a leak has drained, beside one that went quiet", async ({ expect }) => {
    await using scene = await stage();
    const quiet = await scene.twin.openMany(8);
    for (let opened = 0; opened < 8; opened++) {
      const inUse = [await scene.guilty.open(), ...quiet.slice(opened)];
      await Promise.all([sleep(700), ...inUse.map(({ call }) => call("GET a"))]);
    }
    expect((await scene.finding("pool-ceiling", expect)).summary).toMatch(/run dry/);
    expect(scene.everBlamed("pool-ceiling")).toEqual([GUILTY]);
  });

  test("output-buffer, beside a subscriber that keeps up", async ({ expect }) => {
    await using scene = await stage({ redis: { "client-output-buffer-limit": "pubsub 0 0 0" } });
    const [slow, quick] = [await scene.guilty.open(), await scene.twin.open()];
    for (const { call } of [slow, quick]) await call("SUBSCRIBE video");
    slow.socket.pause();
    for (let sent = 0; sent < 30; sent++)
      await Promise.all([scene.redis.admin.publish("video", Buffer.alloc(MB)), sleep(100)]);
    await scene.samples(2);
    expect((await scene.finding("output-buffer", expect)).summary).toMatch(
      /\d\d(\.\d)? MB of unread replies for a subscriber at 127.0.0.11/,
    );
    expect(scene.everBlamed("output-buffer")).not.toContain("127.0.0.21");
  });

  test("query-buffer, beside a blocked worker that waits quietly", async ({ expect }) => {
    await using scene = await stage();
    (await scene.twin.open()).socket.write("BLPOP jobs 0\r\n");
    (await scene.guilty.open()).socket.write(`BLPOP jobs 0\r\n${"INCR counter\r\n".repeat(MB)}`);
    await expect
      .poll(() => scene.findingsOf("query-buffer"))
      .toMatchObject([{ host: GUILTY, fix: expect.stringMatching(/blocking/) }]);
  });

  test("monitor-running, beside a brief look from an old connection", async ({ expect }) => {
    await using scene = await stage({ thresholds: { monitorSeconds: 5 } });
    const look = await scene.twin.open();
    await (await scene.guilty.open()).call("MONITOR");
    await scene.finding("monitor-running", expect);
    await look.call("MONITOR");
    await scene.samples(2);
    look.close();
    await scene.samples(1);
    expect(scene.everBlamed("monitor-running")).toEqual([GUILTY]);
  });

  test.for(["left alone", "lent out again"])(
    "stuck-transaction, %s, beside transactions that finish",
    async (how, { expect }) => {
      await using scene = await stage({ thresholds: { transactionSeconds: 3 } });
      const [stuck, busy] = [await scene.guilty.open(), await scene.twin.open()];
      await stuck.call("MULTI");
      if (how === "lent out again") scene.every(100, () => stuck.call("GET a"));
      await busy.call("MULTI");
      scene.every(100, () => busy.call("EXEC\r\nMULTI\r\nGET a"));
      await scene.finding("stuck-transaction", expect);
      await scene.samples(2);
      expect(scene.everBlamed("stuck-transaction")).toEqual([GUILTY]);
    },
  );

  test("idle-connections, hidden by pings, beside a busy pool that pings on return", async ({ expect }) => {
    await using scene = await stage({ thresholds: { idleSeconds: 5 } });
    for (const { call } of await scene.guilty.openMany(25)) scene.every(3500, () => call("PING"));
    for (const { call } of await scene.twin.openMany(25)) scene.every(300, () => call("GET a\r\nPING"));
    await expect
      .poll(() => scene.findingsOf("idle-connections")[0]?.summary)
      .toMatch(/^25 connections .* only keep-alive pings/);
    expect(scene.everBlamed("idle-connections")).toEqual([GUILTY]);
  });

  test("near-maxclients names the host that grew, not the largest; refusals keep churn from passing", async ({
    expect,
  }) => {
    await using scene = await stage({ redis: { maxclients: 100 } });
    await scene.twin.openMany(60);
    scene.watch.evidence.hostCounts = [];
    await scene.samples(3);
    expect(scene.checkOf("near-maxclients").outcome).toBe("fine");
    await scene.guilty.openMany(39);
    scene.every(500, () => scene.guilty.open());
    await expect
      .poll(() => scene.findingsOf("near-maxclients"))
      .toMatchObject([
        { host: GUILTY, severity: "critical", summary: expect.stringMatching(/0 slots free.* holds 39, up 39/) },
      ]);
    await scene.finding("rejected-connections", expect);
    expect(scene.checkOf("connection-churn")?.outcome).not.toBe("fine");
  });

  test("refusals from before Poolglass came are no finding", async ({ expect }) => {
    await using redis = await startRedis({ maxclients: 5 });
    // Or it would be refused too.
    await redis.admin.ping();
    const opened = await new AppHost(redis.port, 21).openMany(20);
    await expect.poll(() => redis.admin.info("stats")).toContain("rejected_connections:16");
    for (const { close } of opened) close();
    await expect.poll(() => redis.admin.info("clients")).toContain("connected_clients:1\r");
    await using watching = startWatching(redis.target);
    await watching.samples(3);
    expect(watching.checkOf("rejected-connections").outcome).toBe("fine");
  });

  test("slow-command, from the log, beside a long BLPOP", async ({ expect }) => {
    await using scene = await stage();
    await scene.redis.admin.eval("for i = 1, 200000 do redis.call('SADD', 'followers:7', 'u' .. i) end", 0);
    await (await scene.twin.open()).call("BLPOP jobs 1");
    const reader = await scene.guilty.open();
    for (let left = 4; left > 0; left--) await reader.call("SORT followers:7 ALPHA LIMIT 0 1");
    await expect
      .poll(() => scene.findingsOf("slow-command"))
      .toContainEqual(expect.objectContaining({ host: GUILTY, key: "followers:7" }));
    expect(scene.everBlamed("slow-command")).not.toContain("127.0.0.21");
  });

  test("memory-pressure gives the time left, but not for one step up", async ({ expect }) => {
    await using scene = await stage({ redis: { maxmemory: "100mb" } });
    await scene.samples(4);
    await scene.redis.admin.setrange("loaded once", 20 * MB, "x");
    await scene.samples(7);
    expect(scene.everBlamed("memory-pressure")).toEqual([]);
    let count = 0;
    scene.every(100, () => scene.redis.admin.set(`key:${count++}`, Buffer.alloc(100_000)));
    const { summary, evidence } = await scene.finding("memory-pressure", expect);
    expect(summary).toMatch(/it will be full in .*, and then writes fail/);
    expect(evidence.map(({ label }) => label)).toEqual([
      "Policy",
      "Evictions",
      "Data",
      "Client buffers",
      "Replication",
      "Fragmentation",
    ]);
  });

  test("a cache that evicts by design is only a note", async ({ expect }) => {
    await using scene = await stage({ redis: { maxmemory: "10mb", "maxmemory-policy": "allkeys-lru" } });
    let count = 0;
    scene.every(20, () => scene.redis.admin.set(`key:${count++}`, Buffer.alloc(60_000)));
    await expect
      .poll(() => scene.findingsOf("memory-pressure"))
      .toMatchObject([{ severity: "info", summary: expect.stringMatching(/keys a second are being evicted/) }]);
  });
});
