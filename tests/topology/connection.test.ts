import dns from "node:dns";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { describe, test, vi } from "vitest";
import { freePort } from "#lib/demo/throwaway-redis.ts";
import { probe } from "#lib/redis/probe.ts";
import { parseLocalTarget } from "#lib/redis/target.ts";
import { poolglass, startProduct, temporaryDirectory } from "#tests/support/product.ts";
import { startRedis } from "#tests/support/redis.ts";
import { privateCa } from "#tests/support/topologies.ts";
import { startWatching } from "#tests/support/watch.ts";

/** Its certificate is for cache.test, and it wants one from each client. */
async function startMutualTls(ca) {
  const [port, { cert, key }] = [await freePort(), ca.issue("cache.test")];
  const redis = await startRedis({
    "tls-port": port,
    "tls-cert-file": cert,
    "tls-key-file": key,
    "tls-ca-cert-file": ca.cert,
  });
  return { ...redis, url: `rediss://127.0.0.1:${port}`, tlsPort: port };
}

describe.concurrent("ways to connect", () => {
  test("TLS is verified, and each mistake is named", async ({ expect }) => {
    using ca = privateCa();
    using otherCa = privateCa();
    await using redis = await startMutualTls(ca);
    const right = { cacert: ca.cert, sni: "cache.test", ...ca.issue("client") };
    const attempt = (changes) => probe(parseLocalTarget(redis.url, { ...right, ...changes }));
    await attempt({});
    await attempt({ cacert: undefined, insecure: "true" });
    for (const changes of [{ cacert: undefined }, { cacert: otherCa.cert }, { sni: undefined }, { sni: "other.test" }])
      await expect(attempt(changes)).rejects.toThrow(/could not be verified/);
    await expect(attempt({ cert: undefined, key: undefined })).rejects.toThrow(/client certificate/);
    await expect(attempt(otherCa.issue("client"))).rejects.toThrow(/client certificate/);
    await expect(attempt({ key: undefined })).rejects.toThrow(/needed together/);
    await expect(attempt({ key: ca.issue("another").key })).rejects.toThrow(/not a matching/);
    await expect(attempt({ cacert: right.key })).rejects.toThrow(/not a PEM certificate/);
    await expect(attempt({ cacert: `${ca.path}/none` })).rejects.toThrow(/Cannot read .*none \(ENOENT\)/);
  });

  test("the command line takes certificates as flags and in a redis-cli line", async ({ expect }) => {
    using ca = privateCa();
    await using redis = await startMutualTls(ca);
    await redis.admin.set("key", "value");
    const { cert, key } = ca.issue("client");
    const flags = ["--cacert", ca.cert, "--cert", cert, "--key", key, "--sni", "cache.test"];
    expect(await poolglass(["check", redis.url, "--seconds", "1", ...flags])).toMatchObject({ status: 0 });
    const { stdout } = await poolglass(["keys", `redis-cli --tls -p ${redis.tlsPort} ${flags.join(" ")}`, "--json"]);
    expect(JSON.parse(stdout).keys).toBe(1);
  });

  test("the API takes PEM text and an ACL user, keeps them encrypted over a restart, and reads no file", async ({
    expect,
  }) => {
    using ca = privateCa();
    using data = temporaryDirectory();
    await using redis = await startMutualTls(ca);
    await redis.admin.acl("SETUSER", "ops", "on", ">hunter2hunter2", "~*", "+@all");
    await redis.admin.acl("SETUSER", "default", "off");
    const client = ca.issue("client");
    const pem = { ca: ca.text(ca.cert), cert: ca.text(client.cert), key: ca.text(client.key) };
    const body = { url: redis.url, sni: "cache.test", username: "ops", password: "hunter2hunter2", ...pem };
    const env = { POOLGLASS_DATA_DIR: data.path };
    await using first = await startProduct({ env });
    const refused = await first.request("/api/servers", { body: { ...body, url: `${redis.url}?cacert=${ca.cert}` } });
    expect(refused.status).toBe(400);
    const { id } = await first.api("/api/servers", { body });
    await first.stop();

    await using product = await startProduct({ env });
    await expect.poll(async () => (await product.api(`/api/servers/${id}`)).nodes[0].state.kind).toBe("up");
    const everything = [
      JSON.stringify([
        await product.api("/api/servers"),
        await product.api("/api/audit"),
        first.output,
        product.output,
      ]),
      ...readdirSync(data.path).map((name) => readFileSync(`${data.path}/${name}`, "latin1")),
    ].join();
    expect(everything).not.toContain(body.password);
    expect(everything).not.toContain(pem.key.split("\n")[2]);
  });

  test("a Unix socket and IPv6", async ({ expect }) => {
    using directory = temporaryDirectory();
    const path = `${directory.path}/redis.sock`;
    await expect(probe(parseLocalTarget(path))).rejects.toThrow(/no socket at/);
    await using redis = await startRedis({ unixsocket: path, bind: "127.0.0.1 ::1" });
    await redis.admin.set("key", "value");
    await using product = await startProduct();
    for (const url of [`unix://${path}`, `redis://[::1]:${redis.port}`]) {
      const { id } = await product.api("/api/servers", { body: { url } });
      await expect
        .poll(async () => (await product.api(`/api/servers/${id}`)).nodes[0].clients?.count)
        .toBeGreaterThan(0);
    }
    expect(JSON.parse((await poolglass(["keys", path, "--json"])).stdout).keys).toBe(1);
  });

  test("a rotated password is read from its file again", async ({ expect }) => {
    using directory = temporaryDirectory();
    const passwordFile = `${directory.path}/password`;
    writeFileSync(passwordFile, "first\n");
    await using redis = await startRedis({ requirepass: "first" });
    await using node = startWatching(parseLocalTarget(redis.url, { passwordFile }));
    await node.samples(1);
    await redis.admin.config("SET", "requirepass", "second");
    await redis.admin.client("KILL", "TYPE", "normal");
    await expect.poll(() => node.watch.status.state.message).toMatch(/rejected the password/);
    writeFileSync(passwordFile, "second\n");
    await expect.poll(() => node.watch.status.state.kind).toBe("up");
  });

  test("a name that moves is followed, though the old server stays up", async ({ expect, onTestFinished }) => {
    await using old = await startRedis();
    await using _new = await startRedis({ port: old.port, bind: "127.0.0.2", maxclients: 777 });
    // Only the resolver is imitated.
    let address = "127.0.0.1";
    const [lookup, promised] = [dns.lookup, dns.promises.lookup];
    const resolve = (name) => (name === "cache.test" ? address : name);
    vi.spyOn(dns, "lookup").mockImplementation((name, ...rest) => lookup(resolve(name), ...rest));
    vi.spyOn(dns.promises, "lookup").mockImplementation((name, ...rest) => promised(resolve(name), ...rest));
    onTestFinished(() => vi.restoreAllMocks());

    await using node = startWatching({ ...old.target, host: "cache.test" });
    await node.samples(1);
    address = "127.0.0.2";
    await old.admin.replicaof("127.0.0.2", old.port);
    await expect.poll(() => node.watch.status.latest.maxClients).toBe(777);
    expect(node.seen.event.at(-1)).toMatchObject({ kind: "failover", message: "cache.test now points to 127.0.0.2." });
  });
});
