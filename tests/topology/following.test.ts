import { writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, test } from "vitest";
import { WATCH_STEP_MS } from "#lib/model/key-watch.ts";
import { startProduct, temporaryDirectory } from "#tests/support/product.ts";
import { addressOf, startCluster } from "#tests/support/topologies.ts";

/** Of keys with the tag {foo}, on the third of three even shards. */
const SLOT = 12_182;

async function declared(cluster, lines = "", env = {}) {
  using folder = temporaryDirectory();
  const file = `${folder.path}/poolglass.yml`;
  writeFileSync(file, `servers:\n  - name: shop\n    url: ${cluster.url}\n${lines}`);
  const product = await startProduct({ env: { ...env, POOLGLASS_CONFIG: file } });
  const [{ id }] = (await product.api("/api/servers")).servers;
  const path = `/api/servers/${id}`;
  const nodes = async () => (await product.api(path)).nodes;
  const pathOf = async (node) => `${path}~${(await nodes()).find(({ address }) => address === addressOf(node)).id}`;
  return { ...product, id, path, nodes, pathOf };
}

describe.concurrent("what belongs to a whole cluster", () => {
  test("declared watches follow their keys through resharding and a failover, with their history", async ({
    expect,
  }) => {
    await using cluster = await startCluster();
    const [, second, third] = cluster.nodes;
    const replica = await cluster.addReplica(second);
    await third.admin.rpush("foo", 1);
    await third.admin.rpush("queue:{foo}", 1);
    const watches = `    watches: [{ key: foo, threshold: 2 }, { pattern: "queue:*", threshold: 99 }]`;
    await using product = await declared(cluster, watches);
    const read = () => product.api(`${product.path}/keys/watches`);
    const lengths = async () =>
      (await read()).watches.map(({ keys, notes }) => [...keys.map(({ length }) => length), ...notes]);
    await expect.poll(lengths).toEqual([[1], [1]]);

    // A step holds its highest reading, so the next must fall in another.
    await sleep(WATCH_STEP_MS - (Date.now() % WATCH_STEP_MS));
    await cluster.moveSlot(SLOT, third, second);
    for (const key of ["foo", "queue:{foo}"]) await second.admin.rpush(key, 2);
    await expect.poll(lengths).toEqual([[2], [2]]);
    expect((await product.api(`${await product.pathOf(third)}/keys/inspect?db=0&key=foo`)).key.length).toBe(2);

    await second.admin.wait(1, 0);
    await replica.admin.cluster("FAILOVER", "TAKEOVER");
    await second.stop();
    for (const key of ["foo", "queue:{foo}"]) await replica.admin.rpush(key, 3);
    await expect.poll(lengths).toEqual([[3], [3]]);
    await expect
      .poll(async () => (await product.api(`${product.path}/findings`)).findings)
      .toContainEqual(expect.objectContaining({ rule: "watched-key", key: "foo", node: addressOf(replica) }));
    expect((await product.api(`${await product.pathOf(third)}/findings`)).findings).toEqual([]);
    const incident = { serverId: product.id, from: Date.now() - 60_000, to: Date.now(), title: "Queue" };
    const { id } = await product.api("/api/incidents", { body: incident });
    expect((await product.api(`/api/incidents/${id}`)).findings).toMatchObject([{ rule: "watched-key" }]);
    await expect.poll(async () => (await read()).history.keys[0].length).toEqual(expect.arrayContaining([1, 3]));
  });

  test("a pattern's key is handed to its new node, which need not search for it", async ({ expect }) => {
    await using cluster = await startCluster();
    const [, second, third] = cluster.nodes;
    await second.admin.acl("SETUSER", "default", "-scan");
    await third.admin.rpush("queue:{foo}", 1, 2, 3);
    await using product = await declared(cluster, `    watches: [{ pattern: "queue:*", threshold: 2 }]`);
    const troubled = async () => (await product.api(`${product.path}/findings`)).findings.map(({ node }) => node);
    await expect.poll(troubled).toEqual([addressOf(third)]);
    await cluster.moveSlot(SLOT, third, second);
    await expect.poll(troubled).toEqual([addressOf(second)]);
  });

  test("watches are not taken to pass while the slots are unknown", async ({ expect }) => {
    await using cluster = await startCluster();
    using data = temporaryDirectory();
    const start = () =>
      declared(cluster, "    watches: [{ key: foo, threshold: 2 }]", { POOLGLASS_DATA_DIR: data.path });
    const outcomes = async ({ nodes }) =>
      (await nodes()).map(({ checks }) => checks.find(({ rule }) => rule === "watched-key")?.outcome).sort();
    await using before = await start();
    await expect.poll(() => outcomes(before)).toEqual(["fine", undefined, undefined]);
    await before.stop();
    for (const { admin } of cluster.nodes) await admin.acl("SETUSER", "default", "-cluster|nodes");
    await using after = await start();
    await expect.poll(() => outcomes(after)).toEqual(["unknown", "unknown", "unknown"]);
  });

  test("an incident tells of every node that went down", async ({ expect }) => {
    await using cluster = await startCluster();
    const [, second, third] = cluster.nodes;
    await using product = await declared(cluster);
    await expect.poll(async () => (await product.nodes()).map(({ state }) => state.kind)).toEqual(["up", "up", "up"]);
    const outagesIn = async ({ id }) =>
      (await product.api(`/api/incidents/${id}`)).history.events.flatMap(({ kind, message }) =>
        kind === "outage" ? message : [],
      );
    const automatic = async () => Array.fromAsync((await product.api("/api/incidents")).incidents, outagesIn);
    const [earlier, later] = [second, third].map((node) => expect.stringContaining(addressOf(node)));
    await second.stop();
    await expect.poll(automatic).toEqual([[earlier]]);
    await third.stop();
    await expect.poll(automatic).toEqual([[later, earlier]]);

    const body = { serverId: product.id, from: Date.now() - 60_000, to: Date.now(), title: "Down" };
    const { id } = await product.api("/api/incidents", { body });
    expect(await outagesIn({ id })).toEqual([later, earlier]);
    const { series } = (await product.api(`/api/incidents/${id}`)).history;
    expect(series.max.connectedClients.slice(-3)).toEqual([null, null, null]);
  });

  test("a schedule scans every shard, and pools and marked changes show on each node", async ({ expect }) => {
    await using cluster = await startCluster();
    const [first, second, third] = cluster.nodes;
    await third.admin.rpush("foo", 1, 2, 3);
    await using product = await declared(cluster);
    const { api, path, pathOf } = product;
    await expect.poll(async () => (await product.nodes()).map(({ state }) => state.kind)).toEqual(["up", "up", "up"]);

    await api(`${await pathOf(second)}/keys`, { method: "PATCH", body: { elements: 2, scanEveryHours: 1 } });
    await expect
      .poll(async () => (await api(`${path}/cluster/keys`)).report)
      .toMatchObject({ isComplete: true, bigKeys: [{ key: "foo" }] });

    await api(`${path}/changes`, { body: { note: "deploy" } });
    expect((await api(`${await pathOf(third)}/changes`)).changes).toMatchObject([{ note: "deploy" }]);

    const { token } = await api(`${path}/pool-usage/token`, { method: "POST" });
    const report = async (service, node) => {
      const body = { service, node, host: "10.0.0.5", active: 1, idle: 1, waiting: 0, created: 2 };
      return (await product.request("/api/pool-usage", { body, headers: { authorization: `Bearer ${token}` } })).status;
    };
    const given = [["any"], ["shop", addressOf(first)], ["shop", addressOf(third)], ["shop", "127.0.0.1:1"]];
    expect(await Array.fromAsync(given, (each) => report(...each))).toEqual([200, 200, 200, 400]);
    const nodesOfPools = async (at) => (await api(`${at}/pool-usage`)).pools.map(({ node }) => node);
    expect(await nodesOfPools(path)).toEqual([undefined, addressOf(first), addressOf(third)]);
    expect(await nodesOfPools(await pathOf(second))).toEqual([undefined]);
    expect(await nodesOfPools(await pathOf(third))).toEqual([undefined, addressOf(third)]);
    expect(await (await product.request(`${(await pathOf(third)).replace("/api", "")}/pool`)).text()).toContain(
      `shop on 10.0.0.5 to ${addressOf(third)}`,
    );
  });
});
