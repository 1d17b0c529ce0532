import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, describe, test } from "vitest";
import { AppHost } from "#lib/demo/app-host.ts";
import { startNoPoolApp } from "#tests/support/apps.ts";
import { startProduct } from "#tests/support/product.ts";
import { startRedis } from "#tests/support/redis.ts";

const product = await startProduct();
afterAll(() => product.stop());

async function watched(settings, options) {
  const redis = await startRedis(settings);
  const { id } = await product.api("/api/servers", { body: { url: redis.url } });
  const path = `/api/servers/${id}`;
  const change = (body) => product.api(path, { method: "PATCH", body });
  if (options) await change(options);
  while (!(await product.api(`${path}/clients`))) await sleep(100);
  return {
    ...redis,
    id,
    path,
    change,
    findings: async () => (await product.api(`${path}/findings`)).findings,
    preview: (filter) => product.api(`${path}/kills`, { body: filter }),
    confirm: (preview) => product.api(`${path}/kills/${preview.id}`, { method: "POST" }),
  };
}

describe.concurrent("killing", () => {
  test("is off until allowed, works at maxclients, spares what changed, and is audited", async ({ expect }) => {
    await using redis = await watched({ maxclients: 12 });
    const app = new AppHost(redis.port, 31);
    const [woken, closed, ...dead] = await app.openMany(10);
    const bystander = await new AppHost(redis.port, 21).open();
    const filter = { host: "127.0.0.31", classes: ["never-used"] };
    await expect(redis.preview(filter)).rejects.toThrow(/403.*off for this server/);

    await redis.change({ allowKill: true });
    await expect(redis.admin.ping()).rejects.toThrow();
    await expect(redis.preview({})).rejects.toThrow(/400.*Give a filter/);
    await sleep(3000);
    const preview = await redis.preview(filter);
    expect(preview).toMatchObject({ count: 10, hosts: 1 });
    await woken.call("GET a");
    closed.close();
    expect(await redis.confirm(preview)).toEqual({ killed: 8, gone: 1, changed: 1, problem: null });
    await expect.poll(() => dead.filter(({ socket }) => socket.resume().closed).length).toBe(8);
    await Promise.all([woken.call("PING"), bystander.call("PING")]);

    await expect(redis.confirm(preview)).rejects.toThrow(/409.*has been used/);
    const { entries } = await product.api(`/api/audit?serverId=${redis.id}`);
    expect(entries.map(({ actor, detail }) => `${actor}: ${detail}`)).toEqual([
      "API token: Killed 8 connections. 1 had closed already. 1 no longer matched, and stayed open.",
      "API token: Confirmed 10 connections: host 127.0.0.31 · never used.",
      "API token: Set allowKill: true.",
    ]);
  });

  test("spares replicas, the primary's link and Poolglass itself", async ({ expect }) => {
    await using primary = await watched({ "repl-diskless-sync-delay": 0 }, { allowKill: true });
    await using replica = await watched({ replicaof: `127.0.0.1 ${primary.port}` }, { allowKill: true });
    await expect.poll(() => replica.admin.info("replication")).toContain("master_link_status:up");
    await primary.admin.ping();
    for (const redis of [primary, replica]) {
      const preview = await redis.preview({ host: "127.0.0.1" });
      expect(preview).toMatchObject({ count: 1, spared: 1 });
      expect(await redis.confirm(preview)).toMatchObject({ killed: 1 });
    }
  });

  test("takes one by id or address, but not all of a shared address", async ({ expect }) => {
    await using redis = await watched({}, { allowKill: true });
    await product.api("/api/labels", { body: { range: "127.0.0.77", service: "nat", shared: true } });
    const [first] = await new AppHost(redis.port, 77).openMany(4);
    await expect(redis.preview({ host: "127.0.0.77" })).rejects.toThrow(/409.*everything behind 127.0.0.77/);
    await expect(redis.preview({ host: "127.0.0.77", user: "default" })).rejects.toThrow(/409/);
    await expect(redis.preview({ search: "nat" })).rejects.toThrow(/409/);
    const { targets } = await redis.preview({ address: `127.0.0.77:${first.socket.localPort}` });
    expect(await redis.confirm(await redis.preview({ id: targets[0].id }))).toMatchObject({ killed: 1 });
    await expect.poll(() => first.socket.resume().closed).toBe(true);
  });

  test("a preview does not outlive a restart, which reuses ids", async ({ expect }) => {
    await using redis = await watched({}, { allowKill: true });
    await new AppHost(redis.port, 31).open();
    const preview = await redis.preview({ host: "127.0.0.31" });
    await redis.stop();
    await using _again = await startRedis({ port: redis.port });
    await expect
      .poll(async () => (await product.api(`${redis.path}/history`)).events.map(({ kind }) => kind))
      .toContain("restart");
    await expect(redis.confirm(preview)).rejects.toThrow(/409.*expired/);
  });
});

test("labels name a culprit and stay as they were; thresholds and mutes apply at once", async ({ expect }) => {
  await using redis = await watched();
  const label = (service) =>
    product.api("/api/labels", { method: "PUT", body: { labels: [{ range: "127.0.0.16/28", service }] } });
  await label("checkout");
  await using _app = startNoPoolApp({ port: redis.port, host: 17, qps: 200, seconds: 50 });
  await expect
    .poll(redis.findings)
    .toMatchObject([{ host: "127.0.0.17", summary: expect.stringContaining("checkout (127.0.0.17)") }]);
  const stored = async () => [
    ...new Set((await product.api(`${redis.path}/history`)).churn.map(({ shares }) => shares[0]?.[0])),
  ];
  await expect.poll(stored).toContain("checkout");

  await label("renamed");
  await expect.poll(async () => (await stored()).slice(-2)).toEqual(["checkout", "renamed"]);

  const mute = (minutes) =>
    product.api(`${redis.path}/mutes`, { body: { rule: "connection-churn", host: "127.0.0.17", minutes } });
  await mute(5);
  expect(await product.api(`${redis.path}/findings`)).toMatchObject({ findings: [], muted: [{ host: "127.0.0.17" }] });
  await mute(0);
  expect(await redis.findings()).toHaveLength(1);
  await redis.change({ thresholds: { churnPerSecond: 5000 } });
  expect(await redis.findings()).toEqual([]);
  await expect(redis.change({ thresholds: { churnPerSecond: -1 } })).rejects.toThrow(/400.*churnPerSecond/);
});
