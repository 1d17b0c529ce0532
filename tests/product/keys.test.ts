import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, describe, test } from "vitest";
import { forEach, infoNumber, saveDump } from "#tests/support/keyspace.ts";
import { startProduct, TOKEN, temporaryDirectory } from "#tests/support/product.ts";
import { startRedis } from "#tests/support/redis.ts";

const shared = await startProduct();
afterAll(() => shared.stop());

/** A fresh Redis that the product watches. `keys(path, options)` calls its key routes. */
async function watched(expect, { settings, fill, product = shared } = {}) {
  const redis = await startRedis(settings);
  await fill?.(redis.admin);
  const { id } = await product.api("/api/servers", { body: { url: redis.url } });
  const server = `/api/servers/${id}`;
  await expect.poll(async () => (await product.api(server)).nodes[0].state.kind).toBe("up");
  const keys = (path, options) => product.api(`${server}/keys${path}`, options);
  async function scan(body = { fullSpeed: true }) {
    await keys("/scan", { body });
    await expect.poll(async () => (await keys("")).progress, { timeout: 50_000 }).toBeNull();
    return (await keys("")).reports[0].id;
  }
  const findings = async (rule) =>
    (await product.api(`${server}/findings`)).findings.filter((each) => each.rule === rule);
  return { ...redis, id, server, keys, scan, findings };
}

const smallKeys = (count) => (admin) => forEach(admin, count, "r('set', 'k:' .. i, i)");

describe.concurrent("keys in the dashboard", () => {
  test("a scan runs only when asked, once at a time, shows its part, and leaves no trace in the figures", async ({
    expect,
  }) => {
    await using node = await watched(expect, { fill: smallKeys(300_000) });
    const { admin, keys, server } = node;
    await sleep(1500);
    expect(await infoNumber(admin, "cmdstat_scan")).toBe(0);
    await sleep(2000);
    const from = Date.now();

    await keys("/scan", { body: {} });
    await expect(keys("/scan", { body: {} })).rejects.toThrow(/409.*already running/);
    const listedAfter = Date.now();
    await expect.poll(async () => (await shared.api(server)).nodes[0].clients.at).toBeGreaterThan(listedAfter);
    expect((await shared.api(server)).nodes[0].clients.count).toBe(1);
    await sleep(Math.max(0, from + 2500 - Date.now()));
    expect((await keys("")).progress).toMatchObject({ total: 300_000, secondsLeft: expect.any(Number) });
    expect(await keys("/scan")).toMatchObject({ isComplete: false, patterns: [{ pattern: "k:*" }] });
    await keys("/scan", { method: "DELETE" });
    expect(await keys("")).toMatchObject({ progress: null, reports: [{ isComplete: false }] });
    await node.scan();
    await sleep(1500);

    const points = (await shared.api(`${server}/samples?from=${from}`)).points.filter(
      (point) => point.commandsPerSecond !== null,
    );
    expect(points.length).toBeGreaterThan(3);
    const peak = (metric) => Math.max(...points.map((point) => point[metric]));
    expect(["commandsPerSecond", "newConnectionsPerSecond", "connectedClients"].map(peak)).toEqual([0, 0, 1]);
    expect(peak("networkInPerSecond")).toBeLessThan(1000);
    const { triage } = await shared.api(`${server}/history?last=60`);
    expect(triage.causes).toContainEqual(expect.objectContaining({ cause: "big-key", verdict: "ruled-out" }));
  });

  test("big keys become findings, are compared, and reach a shared incident with their ids masked", async ({
    expect,
  }) => {
    await using node = await watched(expect);
    const key = "cart:9f3a77c2e1:items";
    const before = await node.scan();
    const range = { from: Date.now() - 5000, to: Date.now() };
    await forEach(node.admin, 6000, `r('sadd', '${key}', i)`);
    const after = await node.scan();
    await expect.poll(() => node.findings("big-key")).toMatchObject([{ key }]);
    expect((await shared.api(`/api/key-reports/${before}/changes?with=${after}`)).keys).toMatchObject([
      { change: "new", after: { key } },
    ]);
    expect(await (await shared.request(`/api/key-reports/${after}/csv`)).text()).toContain(
      `0,${key},set,hashtable,6000,`,
    );

    for (const to of [range.to, Date.now()]) {
      const { id } = await shared.api("/api/incidents", {
        body: { serverId: node.id, title: "Stall", from: range.from, to },
      });
      const page = await (await fetch((await shared.api(`/api/incidents/${id}/shares`, { body: {} })).url)).text();
      expect(page).toContain("The set cart:*:items takes");
      for (const secret of ["9f3a77c2e1", btoa(key)]) expect(page).not.toContain(secret);
    }

    await node.admin.unlink(key);
    await expect.poll(() => node.findings("big-key"), { timeout: 30_000 }).toEqual([]);
  });

  test("a push to a watched queue is charted within ten seconds, and passing the threshold is a finding", async ({
    expect,
  }) => {
    await using node = await watched(expect);
    const { admin, keys } = node;
    await admin.pipeline().select(2).rpush("queue:[a]", 1).rpush("queue:b", 1).pfadd("seen", 1, 2, 3).exec();
    await keys("/watches", { body: { db: 2, key: "queue:[*", isPattern: true, threshold: 3 } });
    const { id } = await keys("/watches", { body: { db: 2, key: "seen", threshold: 1e6 } });
    const latest = async () =>
      Object.fromEntries(
        (await keys("/watches")).history.keys.map(({ key, length }) => [
          key,
          length.findLast((value) => value !== null),
        ]),
      );
    await expect.poll(latest).toEqual({ "queue:[a]": 1, seen: await admin.strlen("seen") });
    expect(await infoNumber(admin, "cmdstat_pfcount")).toBe(0);

    await keys(`/watches/${id}`, { method: "PATCH", body: { measure: "bytes" } });
    await keys(`/watches/${id}`, { method: "PATCH", body: { threshold: 8e6 } });
    expect((await keys("/watches")).watches).toContainEqual(
      expect.objectContaining({ id, measure: "bytes", threshold: 8e6 }),
    );
    await keys(`/watches/${id}`, { method: "DELETE" });
    await keys("/watches", { body: { db: 2, key: "seen", threshold: 1e6, usesPfcount: true } });
    await admin.rpush("queue:[a]", 2, 3, 4);
    await expect.poll(latest, { timeout: 10_000 }).toEqual({ "queue:[a]": 4, seen: 3 });
    await expect.poll(() => node.findings("watched-key")).toMatchObject([{ severity: "warning", key: "queue:[a]" }]);

    await admin.pipeline().del("queue:[a]").sadd("queue:[c]", 1, 2).exec();
    await expect.poll(latest).toEqual({ "queue:[a]": 0, "queue:[c]": 2, seen: 3 });
  });

  test("a pattern's series are capped at its largest keys", async ({ expect }) => {
    await using node = await watched(expect, {
      fill: (admin) => forEach(admin, 40, "r('set', 'k:' .. i, i > 28 and ('x'):rep(500) or 1)"),
    });
    await node.keys("/watches", { body: { key: "k:*", isPattern: true, threshold: 1000 } });
    await expect
      .poll(async () => (await node.keys("/watches")).watches[0])
      .toMatchObject({
        keys: Array(12).fill({ length: 500 }),
        notes: ["These are the largest of the 40 keys that match."],
      });
  });

  test("the inspector reads a binary key, and measures it exactly on the replica only", async ({ expect }) => {
    await using node = await watched(expect, {
      settings: { "repl-diskless-sync-delay": 0 },
    });
    await using replica = await startRedis({ replicaof: `127.0.0.1 ${node.port}`, "enable-debug-command": "yes" });
    const { admin, keys } = node;
    const [name, key] = [Buffer.from("h\xff", "latin1"), "h\\xff"];
    await forEach(admin, 6000, "r('hset', 'h\\255', i, hex(i))");
    await admin
      .pipeline()
      .config("SET", "slowlog-log-slower-than", 0)
      .expire(name, 5000)
      .config("SET", "slowlog-log-slower-than", 1e6)
      .exec();
    await expect
      .poll(() => keys(`/inspect?${new URLSearchParams({ key })}`), { interval: 1000 })
      .toMatchObject({
        key: { key, type: "hash", encoding: "hashtable", length: 6000, expiresAtMs: expect.any(Number) },
        replica: `127.0.0.1:${replica.port}`,
        finding: { rule: "big-key" },
        slowCommands: expect.arrayContaining([expect.objectContaining({ command: "expire", key })]),
      });
    expect((await keys("/inspect?key=missing")).key).toBeNull();
    await expect(keys("/inspect?key=a&db=99")).rejects.toThrow(/404.*no such database/);

    expect(await keys("/exact", { body: { key } })).toMatchObject({
      bytes: await replica.admin.memory("USAGE", name, "SAMPLES", 0),
      serializedBytes: Number(/serializedlength:(\d+)/.exec(await replica.admin.debug("OBJECT", name))[1]),
    });
    expect(await admin.info("commandstats")).not.toContain("cmdstat_debug");
    expect(await keys("/exact", { body: { key, onPrimary: true } })).toMatchObject({
      serializedBytes: null,
      notes: [expect.stringContaining("DEBUG is disabled")],
    });
  });

  test("an upload goes in parts, fails with its cause, and leaves no value on disk", async ({ expect }) => {
    await using redis = await startRedis({ rdbcompression: "no" });
    await forEach(redis.admin, 3000, "r('set', 'k:' .. i, ('private value '):rep(80))");
    const dump = readFileSync(await saveDump(redis.admin));
    const start = async () => `/api/uploads/${(await shared.api("/api/uploads", { body: { name: "dump.rdb" } })).id}`;
    const put = (path, offset, body) =>
      fetch(`${shared.url}${path}?offset=${offset}`, {
        method: "PUT",
        headers: { authorization: `Bearer ${TOKEN}` },
        body,
      });

    const [whole, half, wrong] = [await start(), await start(), await start()];
    for (const path of [whole, half]) await put(path, 0, dump.subarray(0, 2e6));
    expect((await put(whole, 0, dump)).status).toBe(409);
    await put(whole, 2e6, dump.subarray(2e6));
    const { reportId } = await shared.api(whole, { method: "POST" });
    await expect(shared.api(half, { method: "POST" })).rejects.toThrow(/400.*truncated: it ends at byte 2,000,000/);
    expect((await (await put(wrong, 0, dump.subarray(1))).json()).error.message).toMatch(/not an RDB file/);

    expect((await shared.api("/api/key-reports")).reports).toMatchObject([
      { id: reportId, keys: 3000, name: "dump.rdb" },
    ]);
    for (const file of readdirSync(shared.dataDirectory))
      expect(readFileSync(join(shared.dataDirectory, file)).includes("private value")).toBe(false);
  });

  test("a schedule scans with the node's limits, and it, watches and reports outlast a restart", async ({ expect }) => {
    using data = temporaryDirectory();
    const env = { POOLGLASS_DATA_DIR: data.path };
    await using first = await startProduct({ env });
    await using node = await watched(expect, { product: first, fill: (admin) => admin.rpush("list", 1, 2, 3) });
    await node.keys("/watches", { body: { key: "list", threshold: 9 } });
    await node.keys("", { method: "PATCH", body: { elements: 2, scanEveryHours: 1 } });
    await expect.poll(() => node.findings("big-key")).toMatchObject([{ key: "list" }]);
    await first.stop();

    await using second = await startProduct({ env });
    await expect
      .poll(async () => (await second.api(`${node.server}/keys/watches`)).watches)
      .toMatchObject([{ keys: [{ length: 3 }] }]);
    await sleep(2500);
    expect((await second.api(`${node.server}/findings`)).findings).toMatchObject([{ rule: "big-key" }]);
    expect(await second.api(`${node.server}/keys`)).toMatchObject({ progress: null, reports: [{ isComplete: true }] });
  });
});
