import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, describe, expect, test } from "vitest";
import { DEFAULT_BIG_LIMITS } from "#lib/model/keys.ts";
import { ScanUse } from "#lib/redis/scan-use.ts";
import { openSession } from "#lib/redis/session.ts";
import { Pacer } from "#lib/scan/pacer.ts";
import { Scan } from "#lib/scan/scan.ts";
import { cpuSeconds, fillKeys, forEach, infoNumber, saveDump } from "#tests/support/keyspace.ts";
import { temporaryDirectory } from "#tests/support/product.ts";
import { SERVER_VERSION, startRedis } from "#tests/support/redis.ts";

const scanOf = (target, options, hooks) =>
  new Scan(target, { limits: DEFAULT_BIG_LIMITS, fullSpeed: true, exact: false, allowTouch: false, ...options }, hooks);

async function reportOf(target, options, hooks) {
  const scan = scanOf(target, options, hooks);
  await scan.run();
  return scan.report();
}

const BIG = ["big:hash", "big:list", "big:set", "big:stream", "big:string", "big:zset"];
const names = (keys) => keys.map(({ key }) => key).sort();

describe("on a mixed keyspace", async () => {
  const redis = await startRedis();
  await fillKeys(redis.port, 30_000);
  await forEach(
    redis.admin,
    20_000,
    "r('select', 5) if i % 4 == 0 then r('sadd', hex(i), 1) else r('set', hex(i), 'twenty characters...', 'ex', 9999) end",
  );
  const exact = await reportOf(redis.target, { exact: true });
  afterAll(() => redis.stop());

  const calls = (command) => infoNumber(redis.admin, `cmdstat_${command.replace("|", "\\|")}`);

  async function userWith(rules) {
    await redis.admin.acl("SETUSER", "limited", "reset", "on", ">secret", ...rules.split(" "));
    return { ...redis.target, username: "limited", password: "secret" };
  }

  test("an exact scan counts every database, and agrees with redis-cli --bigkeys", () => {
    expect(exact.databases.map(({ db, keys }) => [db, keys])).toEqual([
      [0, 30_006],
      [5, 20_000],
    ]);
    const found = String(execFileSync("redis-cli", ["-p", String(redis.port), "--bigkeys"])).matchAll(
      /^Biggest +(\w+) found '?"(.*)"'? has (\d+)/gm,
    );
    const theirs = Array.from(found, ([, type, key, length]) => ({ type, key, length: Number(length) }));
    expect(theirs).toHaveLength(6);
    for (const key of theirs)
      expect(
        exact.topKeys.filter(({ type }) => type === key.type).sort((a, b) => b.length - a.length)[0],
      ).toMatchObject(key);
    expect(exact.patterns.some(({ isEstimate }) => isEstimate)).toBe(false);
  });

  test("a usual scan measures every key, samples the rest, and reads only the lengths that matter", async () => {
    await redis.admin.config("RESETSTAT");
    const report = await reportOf(redis.target);
    expect(await calls(SERVER_VERSION >= 7 ? "memory|usage" : "memory")).toBeGreaterThanOrEqual(50_006);
    expect(await calls("type")).toBeLessThan(20_000);
    expect([await calls("strlen"), await calls("hlen"), await calls("scard")]).toEqual([1, 1, 1]);
    expect([report.keys, names(report.bigKeys)]).toEqual([50_006, BIG]);
    expect(report.bytes / exact.bytes).toBeCloseTo(1, 2);
    const mixed = report.patterns.find(({ pattern }) => pattern === "*");
    expect(mixed).toMatchObject({ keys: 20_000, isEstimate: true });
    expect(mixed.noTtlShare).toBeCloseTo(0.25, 1);
    for (const { type, keys } of exact.types)
      expect(Math.abs(report.types.find((row) => row.type === type).keys - keys)).toBeLessThan(1000);
  });

  test("a paced scan takes under a tenth of the server's core", async () => {
    const [cpu, startedAt] = [await cpuSeconds(redis.admin), performance.now()];
    expect((await reportOf(redis.target, { fullSpeed: false })).keys).toBe(50_006);
    expect(((await cpuSeconds(redis.admin)) - cpu) / ((performance.now() - startedAt) / 1000)).toBeLessThan(0.1);
  });

  test.each([true, false])(
    "dropped connections cost no key and count none twice (full speed: %s)",
    async (fullSpeed) => {
      const drops = [5000, 35_000];
      let done = 0;
      async function onPage(keys) {
        done += keys.length;
        if (done > drops[0] && drops.shift()) expect(await redis.admin.client("KILL", "TYPE", "normal")).toBe(1);
      }
      const report = await reportOf(redis.target, { fullSpeed }, { onPage });
      expect([report.isComplete, report.keys, done, drops]).toEqual([true, 50_006, 50_006, []]);
    },
  );

  test("a cancelled scan keeps what it found, and is marked partial", async () => {
    const scan = scanOf(
      redis.target,
      { fullSpeed: false },
      { onPage: async () => scan.progress.done > 1000 && scan.cancel() },
    );
    await scan.run();
    expect(scan.report()).toMatchObject({ isComplete: false, keys: scan.progress.done });
    expect(scan.progress).toMatchObject({ total: 50_006, secondsLeft: expect.any(Number) });
    expect(scan.progress.done).toBeLessThan(5000);
  });

  test("without MEMORY or scripts it finds big keys by length, and says so", async () => {
    const report = await reportOf(await userWith("~* +@all -memory -@scripting -config"));
    expect(names(report.bigKeys)).toEqual(BIG);
    expect(report.source).toMatchObject({
      notes: [expect.stringMatching(/not allow MEMORY USAGE/)],
      lazyfree: { del: null },
    });
  });

  test("keys and databases that the user may not read are owned up to", async () => {
    const { source, bigKeys, keys } = await reportOf(await userWith("~big:s* +@all -select"));
    expect([keys, names(bigKeys), source.showsEverySize]).toEqual([
      30_006,
      ["big:set", "big:stream", "big:string"],
      false,
    ]);
    expect(source.notes.join()).toMatch(/may not read 30,003 keys.*database 5 is left out/);
  });

  test("without SCAN it says what to grant", async () => {
    await expect(reportOf(await userWith("~* +@all -scan"))).rejects.toThrow(/\+scan/);
  });
});

test("a scan does not connect while the sampler reads the counters", async () => {
  await using redis = await startRedis();
  const use = new ScanUse();
  let scanning = Promise.resolve();
  const { value } = await use.around(async () => {
    scanning = reportOf(redis.target, {}, { use });
    await sleep(200);
    return { value: await infoNumber(redis.admin, "total_connections_received"), ownBefore: { calls: {} } };
  });
  await scanning;
  expect(value).toBe(1);
});

test("a skewed key is measured again with more samples", async () => {
  await using redis = await startRedis();
  await forEach(redis.admin, 28_100, "r('rpush', 'skewed', i > 28000 and ('x'):rep(100000) or hex(i))");
  const whole = await redis.admin.memory("USAGE", "skewed", "SAMPLES", 0);
  expect(await redis.admin.memory("USAGE", "skewed")).toBeLessThan(whole / 3);
  expect((await reportOf(redis.target)).bigKeys).toMatchObject([{ bytes: whole }]);
});

test("on a primary that evicts, a scan leaves small keys cold and evicts none, and an exact one must be insisted on", async () => {
  // With latency tracking, the server would allocate 24 KB on the first call of each command, whoever sent it.
  await using redis = await startRedis({
    "latency-tracking": "no",
    "maxmemory-policy": "allkeys-lfu",
    "lfu-log-factor": 0,
    "lfu-decay-time": 0,
  });
  const { admin, target } = redis;
  await forEach(admin, 20_000, "r('set', 'k:' .. i, i <= 1000 and ('x'):rep(20000) or 'small')");
  await admin.config("SET", "maxmemory", (await infoNumber(admin, "used_memory")) + 250_000);
  const report = await reportOf(target);
  expect([report.big.keys, await infoNumber(admin, "evicted_keys"), await admin.object("FREQ", "k:5000")]).toEqual([
    1000, 0, 5,
  ]);
  // From 7.2 the scan turns touching off, and may then read every length.
  if (SERVER_VERSION >= 7.2) {
    await reportOf(target, { exact: true });
    return expect(await admin.object("FREQ", "k:5000")).toBe(5);
  }
  expect(await infoNumber(admin, "cmdstat_strlen")).toBeLessThan(300);
  await expect(reportOf(target, { exact: true })).rejects.toThrow(/--allow-touch/);
  await reportOf(target, { exact: true, allowTouch: true });
  expect(await admin.object("FREQ", "k:5000")).toBe(6);
});

test("after a restart it starts over, as its cursor means nothing; and it gives up on a server that stays away", async () => {
  using directory = temporaryDirectory();
  await using first = await startRedis({ dir: directory.path });
  await forEach(first.admin, 60_000, "r('set', 'k:' .. i, i)");
  await saveDump(first.admin);
  const [patient, hasty] = [{}, { giveUpAfterMs: 0 }].map((hooks) => scanOf(first.target, { fullSpeed: false }, hooks));
  const ends = Promise.allSettled([patient.run(), hasty.run()]);
  await expect.poll(() => Math.min(patient.progress.done, hasty.progress.done), { interval: 5 }).toBeGreaterThan(500);
  await first.stop();
  await expect.poll(() => patient.progress.hindrance).toMatch(/Reconnecting.*refused/);
  await using _second = await startRedis({ dir: directory.path, port: first.port });
  expect((await ends)[1].reason.message).toMatch(/stopped part way/);
  expect(patient.report()).toMatchObject({ isComplete: true, keys: 60_000 });
});

test("the pacer shrinks batches that take long, and backs off a slow or nearly full server until it recovers", async () => {
  const pacer = new Pacer(false, new AbortController().signal);
  pacer.observe({}, 0.1);
  const usual = pacer.batchSteps;
  await pacer.run(usual, () => new Promise((resolve) => setTimeout(resolve, 5)));
  expect(pacer.batchSteps).toBeLessThan(usual);
  pacer.observe({}, 50);
  expect(pacer.hindrance).toMatch(/busy/);
  pacer.observe({ maxmemory: "1000", used_memory: "950" }, 0.1);
  expect(pacer.hindrance).toMatch(/maxmemory/);
  pacer.observe({}, 0.1);
  expect(pacer.hindrance).toBeUndefined();
});

test("the sampler's wait for a scan's batch is no part of its round trip", async () => {
  await using redis = await startRedis();
  using connection = (await openSession(redis.target)).connection;
  connection.scanUse = new ScanUse();
  const stuck = Promise.withResolvers();
  connection.scanUse.exchange(() => stuck.promise);
  const askedAt = performance.now();
  const { roundTripMs } = await connection.request("INFO");
  expect(performance.now() - askedAt - roundTripMs).toBeGreaterThan(90);
  stuck.resolve();
});
