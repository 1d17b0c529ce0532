import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { AppHost } from "#lib/demo/app-host.ts";
import { freePort } from "#lib/demo/throwaway-redis.ts";
import { CHURNING_POOL, startNoPoolApp, startPoolApp } from "#tests/support/apps.ts";
import { selfSigned } from "#tests/support/certificate.ts";
import { PROXY_HOST, startHaproxy } from "#tests/support/haproxy.ts";
import { startRedis } from "#tests/support/redis.ts";
import { stage } from "#tests/support/stage.ts";
import { startWatching } from "#tests/support/watch.ts";

const RULE = "connection-churn";
const churnIn = (scene) => () => scene.findingsOf(RULE);
const saying = (pattern) => expect.stringMatching(pattern);

async function oneRequest(app, handshake = []) {
  const connection = await app.open();
  for (const command of [...handshake, "GET a"]) await connection.call(command);
  await sleep(3);
  connection.close();
}

test("the host without a pool is blamed first, though lists show only the pool", async () => {
  await using scene = await stage();
  const common = { port: scene.redis.port, seconds: 50 };
  await using _noPool = startNoPoolApp({ ...common, host: 11, qps: 500 });
  await using _pool = startPoolApp({ ...CHURNING_POOL, ...common, host: 12, name: "cart", qps: 200, burst: 20 });
  await expect.poll(churnIn(scene), { timeout: 40_000 }).toMatchObject([
    { host: "127.0.0.11", kind: "no-pool" },
    {
      host: "127.0.0.12",
      kind: "small-max-idle",
      suggestedMaxIdle: 8,
      summary: saying(/127.0.0.12 \(cart\), whose pool keeps only about 8/),
    },
  ]);
  expect(scene.findingsOf(RULE)[0].evidence.map(({ label }) => label)).toEqual(
    expect.arrayContaining(["Seen", "Not traced"]),
  );
});

describe.concurrent("kinds of churn", () => {
  test("a handshake of 15 commands changes nothing", async ({ expect }) => {
    await using scene = await stage();
    scene.every(40, () => oneRequest(scene.guilty, Array(15).fill("SELECT 1")));
    await expect.poll(churnIn(scene)).toMatchObject([{ host: "127.0.0.11", kind: "no-pool" }]);
  });

  test("a name that is given late in a slow handshake is still seen", async ({ expect }) => {
    await using scene = await stage();
    scene.every(30, async () => {
      const connection = await scene.guilty.open();
      for (const command of ["SELECT 1", "CLIENT SETNAME orders", "GET a"])
        await connection.call(command).then(() => sleep(15));
      connection.close();
    });
    await expect.poll(churnIn(scene)).toMatchObject([{ summary: saying(/127.0.0.11 \(orders\)/) }]);
  });

  test("pods that churn alike are one finding, under their label if they have one", async ({ expect }) => {
    await using scene = await stage({ labels: [{ range: "127.0.0.192/27", service: "billing", shared: false }] });
    let turn = 0;
    scene.every(20, () => oneRequest(new AppHost(scene.redis.port, 50 + (turn++ % 100), `web-${turn % 100}`)));
    scene.every(40, () => oneRequest(new AppHost(scene.redis.port, 200 + (turn % 3))));
    await expect.poll(churnIn(scene)).toMatchObject([
      { group: "web-*", summary: saying(/come from \d{2,3} hosts \(web-\*\)/) },
      { group: "billing", summary: saying(/come from billing \(3 hosts\)/) },
    ]);
  });

  test("eviction on a period", async ({ expect }) => {
    await using scene = await stage();
    const evicting = { "max-total": 60, "max-idle": 60, "min-idle": 50, "evict-idle-ms": 1000, "evict-every-ms": 4000 };
    await using _app = startPoolApp({ ...evicting, port: scene.redis.port, host: 11, qps: 1, seconds: 50 });
    await expect
      .poll(churnIn(scene), { timeout: 40_000 })
      .toMatchObject([{ host: "127.0.0.11", kind: "eviction", summary: saying(/every 4 s, about \d\d connections/) }]);
  });

  test("the server's timeout", async ({ expect }) => {
    await using scene = await stage({ redis: { timeout: 2 } });
    scene.every(5000, () => scene.guilty.openMany(40));
    await expect
      .poll(churnIn(scene), { timeout: 40_000 })
      .toMatchObject([{ kind: "server-timeout", summary: saying(/timeout of 2 s/) }]);
  });

  test("the server's timeout, at a steady rate", async ({ expect }) => {
    await using scene = await stage({ redis: { timeout: 2 } });
    scene.every(30, async () => (await scene.guilty.open()).call("GET a"));
    await expect.poll(churnIn(scene)).toMatchObject([{ kind: "server-timeout" }]);
  });

  test("busy workers without a pool are not given a maxIdle", async ({ expect }) => {
    await using scene = await stage();
    const workers = await scene.guilty.openMany(8);
    let turn = 0;
    scene.every(25, async () => {
      const worker = turn++ % workers.length;
      workers[worker].close();
      workers[worker] = await scene.guilty.open();
    });
    await scene.finding(RULE, expect);
    await scene.samples(5);
    expect(scene.findingsOf(RULE)).toMatchObject([{ host: "127.0.0.11", kind: "unknown" }]);
  });

  test("many health probes are not a fault", async ({ expect }) => {
    await using scene = await stage();
    await scene.samples(2);
    let turn = 0;
    scene.every(60, async () => {
      const probe = await new AppHost(scene.redis.port, 30 + (turn++ % 16)).open();
      await probe.call("PING").then(probe.close);
    });
    await expect.poll(() => scene.checkOf(RULE)?.summary).toMatch(/as health probes do/);
  });

  test("a host that starts to churn just after a stall is still named", async ({ expect }) => {
    await using scene = await stage({ redis: { "enable-debug-command": "yes" } });
    await scene.samples(3);
    await scene.redis.admin.debug("SLEEP", 1.5);
    scene.every(10, () => oneRequest(scene.guilty));
    await scene.samples(4);
    expect(scene.findingsOf(RULE)).toMatchObject([{ host: "127.0.0.11" }]);
  });

  test("a warm-up, a rolling deploy and a health probe are not faults", async ({ expect }) => {
    await using scene = await stage();
    scene.every(500, () => oneRequest(scene.twin));
    const pods = [];
    for (let pod = 0; pod < 4; pod++)
      pods.push((await Promise.all([new AppHost(scene.redis.port, 30 + pod).openMany(50), sleep(1000)]))[0]);
    await scene.samples(8);
    for (const [pod, old] of pods.entries()) {
      await new AppHost(scene.redis.port, 40 + pod).openMany(50);
      for (const { close } of old) close();
      await scene.samples(3);
    }
    expect(scene.everBlamed(RULE)).toEqual([]);
    expect(scene.checkOf(RULE).outcome).toBe("fine");
  });

  test("reconnects after a stall are blamed on the stall, apart from a host that churned before", async ({
    expect,
  }) => {
    await using scene = await stage({ redis: { "enable-debug-command": "yes" } });
    const services = [11, 12, 13].map((number) => new AppHost(scene.redis.port, number));
    scene.every(40, () => oneRequest(scene.twin));
    await scene.samples(5);
    await scene.redis.admin.debug("SLEEP", 2.2);
    for (let retry = 0; retry < 30; retry++)
      await Promise.all([sleep(80), ...services.flatMap((app) => [1, 2, 3, 4].map(() => oneRequest(app)))]);
    await Promise.all(services.map((app) => app.openMany(10)));
    await scene.samples(3);
    await expect
      .poll(churnIn(scene))
      .toMatchObject([
        { kind: "reconnect-storm", summary: saying(/stalled for at least .* from [3-5] hosts/) },
        { host: "127.0.0.21" },
      ]);
    expect(scene.everBlamed(RULE).filter(Boolean)).toEqual(["127.0.0.21"]);
  });
});

describe.concurrent("where the address is not the origin", () => {
  test("behind HAProxy, the client's name is blamed and no pool size is inferred", async ({ expect }) => {
    await using scene = await stage();
    await using proxy = await startHaproxy(scene.redis.port);
    await new AppHost(proxy.port, 21, "search").openMany(5);
    await using _app = startPoolApp({
      ...CHURNING_POOL,
      port: proxy.port,
      host: 11,
      name: "checkout",
      qps: 200,
      burst: 20,
      seconds: 50,
    });
    await scene.finding(RULE, expect);
    await scene.samples(4);
    expect(scene.findingsOf(RULE)).toMatchObject([
      { host: PROXY_HOST, summary: saying(/come from checkout, behind 127.0.0.99; that address is shared/) },
    ]);
    expect(scene.seen.findings.filter(({ suggestedMaxIdle }) => suggestedMaxIdle)).toEqual([]);
  });

  test("without names, the origin is said to be hidden", async ({ expect }) => {
    await using redis = await startRedis();
    await using proxy = await startHaproxy(redis.port);
    await using watching = startWatching({ ...redis.target, port: proxy.port });
    await using _app = startNoPoolApp({ port: proxy.port, host: 11, qps: 100, seconds: 50 });
    await expect
      .poll(churnIn(watching))
      .toMatchObject([{ summary: saying(/own connection comes through it, so their origin is hidden/) }]);
  });

  test("without CLIENT LIST ID, the rate is given and nobody is named", async ({ expect }) => {
    await using redis = await startRedis();
    // Stands in for a server before 6.2, which answers the filter with a syntax error.
    const old = createServer((client) => {
      const server = connect(redis.port, "127.0.0.1").on("error", () => {});
      client.on("data", (bytes) =>
        server.write(String(bytes).replace("LIST\r\n$2\r\nID", "LIST\r\n$2\r\nXX"), "latin1"),
      );
      server.pipe(client.on("error", () => {}));
    })
      .listen(0, "127.0.0.1")
      .unref();
    await once(old, "listening");
    await using watching = startWatching({ ...redis.target, port: old.address().port });
    await using _app = startNoPoolApp({ port: redis.port, host: 11, qps: 100, seconds: 50 });
    await expect
      .poll(() => watching.findingsOf(RULE)[0]?.evidence)
      .toContainEqual({ label: "No host is named", value: saying(/CLIENT LIST ID/) });
    expect(watching.seen.findings.filter(({ host }) => host)).toEqual([]);
  });

  test("where ids run ahead of the counter, nobody is named", async ({ expect }) => {
    // A failed TLS handshake takes an id without being counted.
    using certificate = selfSigned();
    const tlsPort = await freePort();
    await using scene = await stage({ redis: { "tls-port": tlsPort, ...certificate.settings } });
    scene.every(5, () =>
      connect(tlsPort, "127.0.0.1")
        .on("error", () => {})
        .resume()
        .end("not TLS\r\n"),
    );
    scene.every(30, async () => {
      const connection = await scene.guilty.open();
      await sleep(200).then(connection.close);
    });
    await expect
      .poll(() => scene.findingsOf(RULE)[0]?.evidence)
      .toContainEqual({ label: "No host is named", value: saying(/not consecutive/) });
  });
});
