import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, test } from "vitest";
import { freePort } from "#lib/demo/throwaway-redis.ts";
import { discover } from "#lib/redis/discover.ts";
import { Sentinels } from "#lib/redis/sentinel.ts";
import { parseTarget } from "#lib/redis/target.ts";
import { poolglass, ROOT, startProduct } from "#tests/support/product.ts";
import { addPoolglassUser, startRedis } from "#tests/support/redis.ts";
import { addressOf, privateCa, startReplica, startSentinel, until } from "#tests/support/topologies.ts";

const [SENTINEL_ACL_LINE] = /^ACL SETUSER .*sentinel.*$/m.exec(readFileSync(`${ROOT}/docs/deployments.md`, "utf8"));
const sourceOf = async (...args) => JSON.parse((await poolglass(["keys", ...args, "--json"])).stdout).source;

describe.concurrent("Sentinel and replicas", () => {
  test("a failover is an event, and the primary's history stays whole", async ({ expect }) => {
    const passwords = { requirepass: "data", masterauth: "data" };
    await using primary = await startRedis({ ...passwords, maxclients: 111 });
    await using replica = await startReplica(primary, { ...passwords, maxclients: 222 });
    await using sentinel = await startSentinel(primary, { password: "own", lines: ["sentinel auth-pass main data"] });
    // The first Sentinel is down.
    const url = `redis+sentinel://:data@127.0.0.1:${await freePort()},${addressOf(sentinel)}/main?sentinelPassword=own`;
    await using product = await startProduct({ env: { POOLGLASS_SERVERS: url } });
    const path = `/api/servers/${(await product.api("/api/servers")).servers[0].id}`;
    const nodes = async () => (await product.api(path)).nodes.map(({ address, role }) => [address, role]);
    const limits = async () => (await product.api(`${path}/samples`)).points.map(({ maxClients }) => maxClients);
    await expect.poll(nodes).toEqual([
      [addressOf(primary), "master"],
      [addressOf(replica), "slave"],
    ]);
    await expect.poll(limits).toContain(111);
    expect((await sourceOf(url)).name).toBe(addressOf(replica));

    await until(() => sentinel.admin.call("SENTINEL", "FAILOVER", "main"));
    await expect.poll(limits).toEqual(expect.arrayContaining([111, 222]));
    expect((await nodes())[0]).toEqual([addressOf(replica), "master"]);
    const { events } = await product.api(`${path}/history`);
    expect(events).toContainEqual(
      expect.objectContaining({
        kind: "failover",
        message: `Failover: the primary moved from ${addressOf(primary)} to ${addressOf(replica)}.`,
      }),
    );
    expect(events.map(({ kind }) => kind)).not.toContain("restart");

    await sentinel.stop();
    await expect.poll(async () => (await product.api(path)).topologyProblem).toMatch(/Sentinel cannot be asked/);
    expect((await product.api(path)).nodes[0].state.kind).toBe("up");
  });

  test("over TLS with client certificates, as a least-privileged user of Sentinel and of the data nodes", async ({
    expect,
  }) => {
    using ca = privateCa();
    const { cert, key } = ca.issue("localhost");
    const tls = { "tls-cert-file": cert, "tls-key-file": key, "tls-ca-cert-file": ca.cert, "tls-replication": "yes" };
    const ports = await Array.fromAsync({ length: 3 }, freePort);
    await using primary = await startRedis({ ...tls, "tls-port": ports[0], "repl-diskless-sync-delay": 0 });
    await using replica = await startRedis({ ...tls, "tls-port": ports[1], replicaof: `127.0.0.1 ${ports[0]}` });
    await until(async () => (await primary.admin.info("replication")).includes("state=online"));
    for (const node of [primary, replica]) await addPoolglassUser(node);
    await using sentinel = await startSentinel(
      { port: ports[0] },
      { password: "own", lines: Object.entries({ ...tls, "tls-port": ports[2] }).map((pair) => pair.join(" ")) },
    );
    await sentinel.admin.call(...SENTINEL_ACL_LINE.replaceAll("'", "").split(" "));

    await using product = await startProduct();
    const user = { username: "poolglass", password: "CHOOSE_A_PASSWORD" };
    const own = { sentinelUsername: user.username, sentinelPassword: user.password };
    const pem = { ca: ca.text(ca.cert), cert: ca.text(cert), key: ca.text(key) };
    const url = `rediss+sentinel://localhost:${ports[2]}/main`;
    const path = `/api/servers/${(await product.api("/api/servers", { body: { url, ...user, ...own, ...pem } })).id}`;
    const nodes = async () => (await product.api(path)).nodes.map(({ address, role }) => [address, role]);
    await expect.poll(nodes).toEqual([
      [`127.0.0.1:${ports[0]}`, "master"],
      [`127.0.0.1:${ports[1]}`, "slave"],
    ]);
    await until(() => sentinel.admin.call("SENTINEL", "FAILOVER", "main"));
    await expect.poll(async () => (await nodes())[0]).toEqual([`127.0.0.1:${ports[1]}`, "master"]);
    expect(await sentinel.admin.acl("LOG")).toEqual([]);
  });

  test("of Sentinels that disagree the latest is believed, even once it has gone, and a silent one delays nothing", async ({
    expect,
  }) => {
    await using old = await startRedis();
    await using promoted = await startRedis();
    const sentinelOf = (node, epoch) => startSentinel(node, { lines: [`sentinel config-epoch main ${epoch}`] });
    await using stale = await sentinelOf(old, 1);
    await using fresh = await sentinelOf(promoted, 2);
    const target = parseTarget(`redis+sentinel://${addressOf(stale)},${addressOf(fresh)}/main`);
    using sentinels = new Sentinels(target, target.sentinel);
    const primary = async () => (await sentinels.read()).members[0].endpoint.port;
    expect(await primary()).toBe(promoted.port);

    process.kill(stale.pid, "SIGSTOP");
    expect(await Promise.race([primary(), sleep(3000)])).toBe(promoted.port);
    process.kill(stale.pid, "SIGCONT");

    await fresh.stop();
    await expect(primary()).rejects.toThrow(`missed a failover, so Poolglass stays with ${addressOf(promoted)}`);
  });

  test("each mistake is named", async ({ expect }) => {
    await using primary = await startRedis();
    await using sentinel = await startSentinel(primary, { password: "own" });
    const attempt = (url) => expect(discover(parseTarget(url))).rejects;
    const at = addressOf(sentinel);
    // It would be accepted, were the data nodes' password sent to Sentinel.
    await attempt(`redis+sentinel://:own@${at}/main`).toThrow(/needs its own password/);
    await attempt(`redis+sentinel://${at}/other?sentinelPassword=own`).toThrow(/knows no primary named other/);
    await attempt(`redis://:own@${at}`).toThrow(/is a Sentinel: name its primary/);
    await attempt(`redis+sentinel://${addressOf(primary)}/main`).toThrow(/is not a Sentinel/);
  });

  test("a scan reads a healthy replica, and says so", async ({ expect }) => {
    await using primary = await startRedis();
    await primary.admin.set("key", "value");
    await using replica = await startReplica(primary);
    await using product = await startProduct();
    const path = `/api/servers/${(await product.api("/api/servers", { body: { url: primary.url } })).id}`;
    await expect.poll(async () => (await product.api(path)).nodes[0].state.kind).toBe("up");
    await product.api(`${path}/keys/scan`, { body: {} });
    await expect
      .poll(async () => (await product.api(`${path}/keys`)).reports)
      .toMatchObject([{ name: addressOf(replica), keys: 1 }]);
    expect((await sourceOf(primary.url)).notes).toContainEqual(
      expect.stringContaining(`Read from the replica ${addressOf(replica)}`),
    );
    expect(await primary.admin.info("commandstats")).not.toContain("cmdstat_scan");
    expect((await sourceOf(primary.url, "--on-primary")).name).toBe(addressOf(primary));

    await using stranger = await startRedis();
    expect(await sourceOf(primary.url, "--map", `${addressOf(replica)}=${addressOf(stranger)}`)).toMatchObject({
      name: addressOf(primary),
      notes: [expect.stringContaining("is not in step")],
    });
  });
});
