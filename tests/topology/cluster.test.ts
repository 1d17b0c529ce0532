import { connect } from "node:net";
import { afterAll, describe, test } from "vitest";
import { AppHost } from "#lib/demo/app-host.ts";
import { freePort } from "#lib/demo/throwaway-redis.ts";
import { slotOf } from "#lib/keys/slot.ts";
import { poolglass, startProduct, temporaryDirectory } from "#tests/support/product.ts";
import { addPoolglassUser } from "#tests/support/redis.ts";
import { addressOf, privateCa, startCluster, until } from "#tests/support/topologies.ts";

const product = await startProduct();
afterAll(() => product.stop());

const MB = 1024 ** 2;
const json = async (...args) => JSON.parse((await poolglass([...args, "--json"])).stdout);
const skewIn = ({ findings }) => findings.find(({ rule }) => rule === "cluster-memory-skew");

async function add(url, more) {
  const { id } = await product.api("/api/servers", { body: { url, ...more } });
  const path = `/api/servers/${id}`;
  const nodes = async () => (await product.api(path)).nodes;
  return {
    id,
    path,
    nodes,
    nodeAt: async (node) => (await nodes()).find(({ address }) => address === addressOf(node)),
  };
}

/** Every node is offered every key, and takes its own. */
const fill = ({ nodes }, count, nameOf, bytes) =>
  Promise.all(
    nodes.map(({ admin }) =>
      admin.pipeline(Array.from({ length: count }, (_, index) => ["setrange", nameOf(index), bytes - 1, "x"])).exec(),
    ),
  );

describe.concurrent("a cluster", () => {
  test("one address finds every node, and follows a join, a failover, resharding and a removal", async ({ expect }) => {
    await using cluster = await startCluster();
    const [first, second, third] = cluster.nodes;
    const server = await add(cluster.url);
    expect((await server.nodes()).map(({ slots }) => slots).sort()).toEqual([5461, 5461, 5462]);
    expect((await add(third.url)).id).toBe(server.id);

    const replica = await cluster.addReplica(second);
    const { id: secondId } = await server.nodeAt(second);
    await expect.poll(() => server.nodeAt(replica)).toMatchObject({ replicaOf: secondId, role: "slave" });
    await replica.admin.cluster("FAILOVER", "TAKEOVER");
    await expect.poll(() => server.nodeAt(replica)).toMatchObject({ slots: 5462, role: "master" });
    await expect
      .poll(async () => (await product.api(`${server.path}/cluster/history`)).events)
      .toContainEqual(
        expect.objectContaining({ kind: "failover", message: `${addressOf(replica)}: The server became a primary.` }),
      );

    await cluster.moveSlot(0, first, third);
    await expect.poll(() => server.nodeAt(third)).toMatchObject({ slots: 5462 });

    await second.stop();
    await expect.poll(() => server.nodeAt(second)).toMatchObject({ state: { kind: "down" } });
    expect((await json("check", cluster.url, "--seconds", "1")).findings).toContainEqual(
      expect.objectContaining({ rule: "unreachable", node: addressOf(second) }),
    );
    for (const { admin } of [first, third, replica]) await admin.cluster("FORGET", second.id);
    await expect.poll(async () => (await server.nodes()).length).toBe(3);
    const { points } = await product.api(`${server.path}/samples?node=${secondId}`);
    expect(points.some(({ connectedClients }) => connectedClients !== null)).toBe(true);
  });

  test("keys, scans, watches and connections cover every shard, and a big key is named", async ({ expect }) => {
    await using cluster = await startCluster();
    const [first, , third] = cluster.nodes;
    const replica = await cluster.addReplica(third);
    await fill(cluster, 300, (index) => `user:${index}`, 10);
    expect(skewIn(await json("keys", cluster.url))).toBeUndefined();
    for (const name of ["foo", "{a}b", "{}a", "a{b", "é"])
      expect(slotOf(Buffer.from(name).toString("latin1"))).toBe(await first.admin.cluster("KEYSLOT", name));
    await third.admin.setrange("foo", 20 * MB, "x");
    await third.admin.wait(1, 0);

    const report = await json("keys", cluster.url);
    expect(report).toMatchObject({ keys: 301, isComplete: true, bigKeys: [{ key: "foo", node: addressOf(third) }] });
    expect(report.nodes).toContainEqual(
      expect.objectContaining({ address: addressOf(third), read: addressOf(replica) }),
    );
    expect(skewIn(report)).toMatchObject({ kind: "big-keys", key: "foo" });

    const server = await add(cluster.url);
    const skew = async () => skewIn(await product.api(`${server.path}/findings`));
    await expect.poll(skew).toMatchObject({ kind: "larger-keys", node: addressOf(third) });
    await product.api(`${server.path}/keys/scan`, { body: {} });
    await expect
      .poll(async () => (await product.api(`${server.path}/cluster/keys`)).report)
      .toMatchObject({ keys: 301, isComplete: true });
    await expect.poll(skew).toMatchObject({ kind: "big-keys", key: "foo" });
    expect((await product.api(`${server.path}/keys/inspect?db=0&key=foo`)).key.length).toBe(20 * MB + 1);

    const watches = async (path) => (await product.api(`${path}/keys/watches`)).watches;
    const { id } = await product.api(`${server.path}/keys/watches`, {
      body: { db: 0, key: "user:*", isPattern: true, measure: "length", threshold: 99 },
    });
    const onThird = `${server.path}~${(await server.nodeAt(third)).id}`;
    expect([await watches(server.path), await watches(onThird)]).toMatchObject([
      [{ key: "user:*" }],
      [{ key: "user:*" }],
    ]);
    await product.api(`${server.path}/keys/watches/${id}`, { method: "DELETE" });
    expect(await watches(onThird)).toEqual([]);

    // The test itself holds one connection to each node.
    await expect
      .poll(async () => (await product.api(`${server.path}/cluster/hosts`)).hosts)
      .toMatchObject([{ host: "127.0.0.1", nodes: 4 }]);
    const open = async (path) =>
      (await product.api(`${path}/samples?last=10`)).points.map((point) => point.connectedClients);
    await expect.poll(() => open(server.path)).toContain(5);
    await expect.poll(() => open(onThird)).toContain(1);
  });

  test("a host's connections are counted on a node where many others have more", async ({ expect }) => {
    await using cluster = await startCluster();
    const [first, second] = cluster.nodes;
    for (let host = 30; host < 55; host++) await new AppHost(first.port, host).openMany(2);
    await new AppHost(first.port, 11).openMany(1);
    await new AppHost(second.port, 11).openMany(9);
    const server = await add(cluster.url);
    await expect
      .poll(async () => (await product.api(`${server.path}/cluster/hosts`)).hosts[0])
      .toMatchObject({ host: "127.0.0.11", count: 10, nodes: 2, most: { count: 9 } });
  });

  test("check and the charts add up one host's churn on several nodes", async ({ expect }) => {
    await using cluster = await startCluster();
    using _churn = setInterval(() => {
      for (const { port } of cluster.nodes.slice(1)) {
        const socket = connect({ host: "127.0.0.1", port, localAddress: "127.0.0.8" }).on("error", () => {});
        socket.setTimeout(500, () => socket.destroy());
      }
    }, 50);
    const server = await add(cluster.url);
    const { churnSources, newConnectionsPerSecond, nodes } = await json("check", cluster.url, "--seconds", "5");
    const rates = nodes.map(({ result }) => result.newConnectionsPerSecond).sort((a, b) => a - b);
    expect(rates[1]).toBeGreaterThan(0);
    expect(newConnectionsPerSecond).toBeCloseTo(rates[0] + rates[1] + rates[2]);
    expect(churnSources.filter(({ host }) => host === "127.0.0.8")).toHaveLength(1);
    expect(churnSources.reduce((sum, { share }) => sum + share, 0)).toBeCloseTo(1);
    const charted = async () =>
      (await product.api(`${server.path}/cluster/history?last=30`)).churn.map(
        ({ perSecond, shares }) => perSecond * (new Map(shares).get("127.0.0.8") ?? 0),
      );
    // Each node gets 20 a second.
    await expect.poll(async () => Math.max(...(await charted()))).toBeGreaterThan(30);
  });

  test("a declared cluster is still watched after a restart, though its first node is gone", async ({ expect }) => {
    await using cluster = await startCluster();
    using data = temporaryDirectory();
    const env = { POOLGLASS_DATA_DIR: data.path, POOLGLASS_SERVERS: cluster.url };
    const states = async ({ api }) =>
      (await api("/api/servers")).servers[0].nodes.map(({ id, state }) => [id, state.kind]);
    await using before = await startProduct({ env });
    await expect
      .poll(() => states(before))
      .toEqual([
        [1, "up"],
        [2, "up"],
        [3, "up"],
      ]);
    await before.stop();
    await cluster.nodes[0].stop();
    await using after = await startProduct({ env });
    await expect
      .poll(() => states(after))
      .toEqual([
        [1, "down"],
        [2, "up"],
        [3, "up"],
      ]);
  });

  test("over TLS, as the least-privileged user, with a certificate for the seed's name only", async ({ expect }) => {
    using ca = privateCa();
    const { cert, key } = ca.issue("localhost");
    const ports = [await freePort(), await freePort()];
    const tls = {
      "tls-cluster": "yes",
      "tls-auth-clients": "no",
      "tls-cert-file": cert,
      "tls-key-file": key,
      "tls-ca-cert-file": ca.cert,
    };
    await using cluster = await startCluster(
      [
        [0, 8191],
        [8192, 16_383],
      ],
      (index) => ({ ...tls, "tls-port": ports[index] }),
    );
    await fill(cluster, 100, (index) => `user:${index}`, 10);
    const url = `rediss://poolglass:CHOOSE_A_PASSWORD@localhost:${ports[0]}`;
    for (const node of cluster.nodes) await addPoolglassUser(node);
    expect((await json("keys", url, "--cacert", ca.cert)).keys).toBe(100);
    const server = await add(url, { ca: ca.text(ca.cert) });
    await expect.poll(async () => (await server.nodes()).map(({ state }) => state.kind)).toEqual(["up", "up"]);

    await cluster.nodes[0].admin.acl("SETUSER", "poolglass", "-cluster");
    const { stdout, stderr } = await poolglass(["keys", url, "--cacert", ca.cert]);
    expect(stderr).toContain("+cluster|nodes");
    expect(stdout).toContain("only its own keys");
  });

  test("skew from a hash tag, and then from a client's buffers", async ({ expect }) => {
    await using cluster = await startCluster();
    await fill(cluster, 3000, (index) => `{foo}:${index}`, 4000);
    expect(skewIn(await json("check", cluster.url, "--seconds", "1"))).toMatchObject({ kind: "more-keys" });
    expect(skewIn(await json("keys", cluster.url))).toMatchObject({ kind: "hash-tag", key: "{foo}" });

    const [first] = cluster.nodes;
    await first.admin.setrange("bar", MB, "x");
    const neverReads = connect({ host: "127.0.0.1", port: first.port, localAddress: "127.0.0.7" }).on(
      "error",
      () => {},
    );
    neverReads.write("GET bar\r\n".repeat(60));
    await until(async () => Number(/mem_clients_normal:(\d+)/.exec(await first.admin.info("memory"))[1]) > 40 * MB);
    expect(skewIn(await json("check", cluster.url, "--seconds", "1"))).toMatchObject({
      kind: "buffers",
      host: "127.0.0.7",
    });
    neverReads.destroy();
  });

  test("skew from slots, in a cluster that announces other ports", async ({ expect }) => {
    const announced = [1, 2];
    await using cluster = await startCluster(
      [
        [0, 13_999],
        [14_000, 16_383],
      ],
      (index) => ({ "cluster-announce-port": announced[index] }),
    );
    await fill(cluster, 5000, (index) => `user:${index}`, 4000);
    const map = cluster.nodes.map((node, index) => `127.0.0.1:${announced[index]}=${addressOf(node)}`).join();
    const report = await json("keys", cluster.url, "--map", map);
    expect(report.keys).toBe(5000);
    expect(skewIn(report)).toMatchObject({ kind: "slots", summary: expect.stringContaining("14,000 slots") });
    const server = await add(cluster.url, { map });
    await expect.poll(async () => (await server.nodes()).map(({ state }) => state.kind)).toEqual(["up", "up"]);

    await add(`${cluster.url}?cluster=false`);
    expect(await server.nodes()).toMatchObject([{ address: addressOf(cluster.nodes[0]) }]);
  });
});
