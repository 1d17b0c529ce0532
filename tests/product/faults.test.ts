import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { afterAll, describe, test } from "vitest";
import { AppHost } from "#lib/demo/app-host.ts";
import { record } from "#lib/store/history.ts";
import { migrate } from "#lib/store/migrate.ts";
import { readSamples, sealReadings } from "#lib/store/readings.ts";
import { readSeries } from "#lib/store/series.ts";
import { sampleAt } from "#tests/support/fixtures.ts";
import { launch, startProduct, temporaryDirectory } from "#tests/support/product.ts";
import { startHttpReceiver } from "#tests/support/receivers.ts";
import { startRedis } from "#tests/support/redis.ts";
import { MIGRATIONS, openTestStore } from "#tests/support/store.ts";
import { watchedBy } from "#tests/support/watched.ts";
import { findFaketime } from "../../scripts/programs.ts";

const product = await startProduct();
afterAll(() => product.stop());

const UP = { kind: "up" };
const fill = (redis, keys) => redis.admin.eval(`for i = 1, ${keys} do redis.call('SET', 'key:' .. i, i) end`, 0);

describe.concurrent("a fault is named while it lasts, and passes by itself", () => {
  test("a link that goes silent, which delays no other server", { timeout: 90_000 }, async ({ expect }) => {
    await using redis = await startRedis();
    await using other = await startRedis();
    const links = [];
    const relay = createServer((client) => {
      const server = connect(redis.port, "127.0.0.1").on("error", () => {});
      links.push(
        client
          .on("error", () => {})
          .pipe(server)
          .pipe(client),
      );
    })
      .listen(0, "127.0.0.1")
      .unref();
    await once(relay, "listening");
    const [server, healthy] = [
      await watchedBy(product, `127.0.0.1:${relay.address().port}`),
      await watchedBy(product, other.url),
    ];
    await expect.poll(server.state).toEqual(UP);

    for (const link of links) link.unpipe();
    await expect.poll(async () => (await server.state()).message).toMatch(/does not answer/);
    await expect.poll(server.state, { timeout: 50_000 }).toEqual(UP);
    const missed = Object.fromEntries(
      (await product.api("/api/status")).nodes.map((node) => [node.serverId, node.missed]),
    );
    expect([missed[server.id] > 25, missed[healthy.id] < 5]).toEqual([true, true]);
  });

  test("locked out at maxclients: full, with the last client list", async ({ expect }) => {
    await using redis = await startRedis({ maxclients: 30 });
    const held = await new AppHost(redis.port, 11).openMany(20);
    const server = await watchedBy(product, redis.url);
    await expect.poll(async () => (await server.node()).clients?.count).toBe(20);
    await redis.admin.config("SET", "maxclients", 10);
    await redis.admin.client("KILL", "ID", /id=(\d+) .*name=poolglass/.exec(await redis.admin.client("LIST"))[1]);
    await expect.poll(server.state).toMatchObject({ kind: "full", message: expect.stringMatching(/is full/) });
    expect((await product.api(`${server.path}/clients`)).columns.id.length).toBeGreaterThanOrEqual(20);
    for (const { close } of held) close();
    await expect.poll(server.state).toEqual(UP);
  });

  test("paused", async ({ expect }) => {
    await using redis = await startRedis();
    const server = await watchedBy(product, redis.url);
    await expect.poll(server.state).toEqual(UP);
    await redis.admin.client("PAUSE", 8000, "ALL");
    await expect.poll(async () => (await server.state()).message).toMatch(/stalled/);
    await expect.poll(server.state).toEqual(UP);
  });

  test("busy in a script", async ({ expect }) => {
    await using redis = await startRedis({ "busy-reply-threshold": 100 });
    const server = await watchedBy(product, redis.url);
    await expect.poll(server.state).toEqual(UP);
    (await new AppHost(redis.port, 11).open()).socket.write('EVAL "while true do end" 0\r\n');
    await expect.poll(async () => (await server.state()).message).toMatch(/busy running a script/);
    await redis.admin.script("KILL");
    await expect.poll(server.state).toEqual(UP);
  });

  test("loading", async ({ expect }) => {
    await using redis = await startRedis({
      "enable-debug-command": "yes",
      "key-load-delay": 1000,
      "loading-process-events-interval-bytes": 1024,
    });
    await fill(redis, 6000);
    const server = await watchedBy(product, redis.url);
    const reloading = redis.admin.debug("RELOAD");
    await expect.poll(server.rules).toContain("server-loading");
    await reloading;
    await expect.poll(server.rules).not.toContain("server-loading");
  });

  test("its password changed, and changed back", async ({ expect }) => {
    await using redis = await startRedis({ requirepass: "old" });
    const server = await watchedBy(product, `redis://:old@127.0.0.1:${redis.port}`);
    await expect.poll(server.state).toEqual(UP);
    await redis.admin.config("SET", "requirepass", "new");
    await redis.admin.client("KILL", "TYPE", "normal");
    await expect.poll(async () => (await server.state()).message).toMatch(/rejected the password/);
    await redis.admin.config("SET", "requirepass", "old");
    await expect.poll(server.state).toEqual(UP);
  });

  test("a full disk: alerts still go out, and no sample is lost", async ({ expect }) => {
    await using redis = await startRedis({ maxclients: 20 });
    await using cramped = await startProduct();
    using hook = await startHttpReceiver();
    await cramped.api("/api/channels", { body: { name: "pager", destination: { kind: "webhook", url: hook.url } } });
    const server = await watchedBy(cramped, redis.url);
    const limitFiles = (bytes) => execFileSync("prlimit", ["--pid", cramped.pid, `--fsize=${bytes}:`]);
    const problem = async () => (await cramped.api("/api/status")).storageProblem;

    limitFiles(1);
    await expect.poll(problem).toMatch(/History is not being saved/);
    const takenMeanwhile = (await server.node()).latest.at;
    await new AppHost(redis.port, 11).openMany(18);
    await expect.poll(() => hook.taken[0]?.body.data.rule).toBe("near-maxclients");
    limitFiles("unlimited");
    await expect.poll(problem).toBeNull();
    expect(await server.sampleTimes()).toContain(takenMeanwhile);
    await expect.poll(async () => (await cramped.api("/api/incidents")).incidents).toHaveLength(1);
  });

  test("the clock steps back and forward: sampling goes on, with no false rate", async ({ expect }) => {
    await using redis = await startRedis();
    using directory = temporaryDirectory();
    const offset = join(directory.path, "offset");
    writeFileSync(offset, "+0");
    const env = {
      LD_PRELOAD: findFaketime(),
      FAKETIME_TIMESTAMP_FILE: offset,
      FAKETIME_CACHE_DURATION: "1",
      FAKETIME_DONT_FAKE_MONOTONIC: "1",
    };
    await using stepped = await startProduct({ env });
    const server = await watchedBy(stepped, redis.url);
    const { call } = await new AppHost(redis.port, 11).open();
    using _load = setInterval(() => call("GET a").catch(() => {}), 50);

    for (const seconds of [-3600, 7200]) {
      writeFileSync(offset, seconds > 0 ? `+${seconds}` : `${seconds}`);
      const from = Date.now() + seconds * 1000;
      await expect
        .poll(async () => (await server.sampleTimes(`?from=${from}&to=${from + 60_000}`)).length)
        .toBeGreaterThan(2);
    }
    const { points } = await stepped.api(`${server.path}/samples?last=20000`);
    expect(Math.max(...points.map((point) => point.commandsPerSecond))).toBeLessThan(60);
    expect(await server.rules()).toEqual([]);
  });
});

/** Runs a module's text in a process of its own, and kills it when it has printed. */
async function killMidway(script) {
  const { child, ended } = launch([process.execPath, "--input-type=module", "-e", script]);
  await once(child.stdout, "data").then(() => sleep(300));
  child.kill("SIGKILL");
  return (await ended).status;
}

describe.concurrent("kill -9 loses nothing that was stored", () => {
  test("during a scan", async ({ expect }) => {
    await using redis = await startRedis();
    await fill(redis, 200_000);
    using data = temporaryDirectory();
    const options = { env: { POOLGLASS_DATA_DIR: data.path } };
    await using first = await startProduct(options);
    const { path, sampleTimes } = await watchedBy(first, redis.url);
    await expect.poll(() => sampleTimes()).not.toEqual([]);
    await first.api(`${path}/keys/scan`, { method: "POST" });
    await expect.poll(async () => (await first.api(`${path}/keys`)).progress?.done).toBeGreaterThan(0);
    await first.stop("SIGKILL");

    await using second = await startProduct(options);
    expect(await second.api(`${path}/keys`)).toMatchObject({ progress: null, reports: [] });
    await second.api(`${path}/keys/scan`, { body: { fullSpeed: true } });
    await expect
      .poll(async () => (await second.api(`${path}/keys`)).reports)
      .toMatchObject([{ keys: 200_000, isComplete: true }]);
  });

  test("during a migration", async ({ expect }) => {
    await using store = await openTestStore();
    using migrations = temporaryDirectory();
    cpSync(MIGRATIONS, migrations.path, { recursive: true });
    const next = join(migrations.path, "9999_next.sql");
    const change = 'ALTER TABLE "Server" RENAME TO "Renamed";';
    writeFileSync(
      next,
      `${change} WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n;`,
    );
    const script = `import { migrate } from "#lib/store/migrate.ts"; console.log("go"); migrate(...${JSON.stringify([store.file, migrations.path])})`;
    expect(await killMidway(script)).toBeNull();
    expect(await store.db.read.server.count()).toBe(1);

    writeFileSync(next, change);
    migrate(store.file, migrations.path);
    expect(new Sqlite(store.file).prepare('SELECT count(*) FROM "Renamed"').pluck().get()).toBe(1);
  });

  test("during a rollup", async ({ expect }) => {
    await using store = await openTestStore();
    const { db, nodeId } = store;
    const range = { from: 0, to: 600 * 60_000 };
    await record(
      db,
      Array.from({ length: 6000 }, (_, index) => ({
        nodeId,
        kind: "sample",
        value: sampleAt(index * 6000, { connectedClients: 7 }),
      })),
    );
    const script = `
      import { openDatabase } from "#lib/store/database.ts";
      import { sealReadings } from "#lib/store/readings.ts";
      const db = await openDatabase(${JSON.stringify(store.file)});
      await sealReadings(db, 60000);
      console.log("go");
      await sealReadings(db, Date.now());`;
    await killMidway(script);
    expect(await db.read.reading.count()).toBeGreaterThan(0);

    await sealReadings(db, Date.now());
    expect(await readSamples(db, nodeId, range)).toHaveLength(6000);
    const { mean } = await readSeries(db, nodeId, range, { maxPoints: 100, sampleSeconds: 1 });
    expect(mean.connectedClients.filter((value) => value === 7)).toHaveLength(60);
  });
});
