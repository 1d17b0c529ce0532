import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { launch, ROOT, startProduct, TOKEN, temporaryDirectory } from "#tests/support/product.ts";
import { startRedis } from "#tests/support/redis.ts";

const product = await startProduct();
afterAll(() => product.stop());

const REPORT = { service: "checkout", host: "10.0.0.5", active: 3, idle: 5, waiting: 0, created: 100 };
const bearer = (token) => ({ authorization: `Bearer ${token}` });
const send = (token, body) => product.request("/api/pool-usage", { headers: bearer(token), body });

/** A watched Redis with a reporting token. */
async function addServer() {
  const redis = await startRedis();
  onTestFinished(redis.stop);
  const path = `/api/servers/${(await product.api("/api/servers", { body: { url: redis.url } })).id}`;
  const { token } = await product.api(`${path}/pool-usage/token`, { method: "POST" });
  return { path, token, usage: () => product.api(`${path}/pool-usage`) };
}

describe("the reporting token", () => {
  test("reports for its own server, and opens nothing else", async () => {
    const [mine, other] = [await addServer(), await addServer()];
    expect((await send(mine.token, REPORT)).status).toBe(200);
    expect((await mine.usage()).pools).toMatchObject([REPORT]);
    expect((await other.usage()).pools).toEqual([]);
    const statusOf = async (path) => (await product.request(path, { headers: bearer(mine.token) })).status;
    for (const path of ["/api/servers", `${mine.path}/pool-usage`, `${mine.path}/pool-usage/token`]) {
      expect(await statusOf(path)).toBe(401);
    }
    expect(await statusOf("/pool")).toBe(307);
  });

  test("is the only way to report, and is checked before the body", async () => {
    for (const token of ["", "pgu_wrong", TOKEN]) expect((await send(token, { active: "?" })).status).toBe(401);
  });

  test("stops working when replaced or revoked, or when its server is removed", async () => {
    const { path, token } = await addServer();
    const issue = async () => (await product.api(`${path}/pool-usage/token`, { method: "POST" })).token;
    const second = await issue();
    expect([(await send(token, REPORT)).status, (await send(second, REPORT)).status]).toEqual([401, 200]);
    await product.api(`${path}/pool-usage/token`, { method: "DELETE" });
    expect((await send(second, REPORT)).status).toBe(401);
    const third = await issue();
    await product.api(path, { method: "DELETE" });
    expect((await send(third, REPORT)).status).toBe(401);
  });
});

test("a wrong or hasty report is refused, with the cause", async () => {
  const { token } = await addServer();
  const errorOf = async (changes) => (await (await send(token, { ...REPORT, ...changes })).json()).error;
  expect((await errorOf({ idle: -1 })).message).toMatch(/^idle: must be a whole number/);
  expect((await errorOf({ service: "x".repeat(201) })).message).toMatch(/^service: may have 200/);
  const twice = await Promise.all([errorOf({}), errorOf({})]);
  expect(twice.filter(Boolean)).toMatchObject([{ code: "rate_limited" }]);
});

test("counters become rates, and a restart leaves none", async () => {
  const { token, usage } = await addServer();
  async function report(created) {
    await send(token, { ...REPORT, created });
    const { shown } = await usage();
    await sleep(1100);
    return shown;
  }
  const [first, second, restarted] = [await report(100), await report(400), await report(7)];
  expect([first.pool.createdPerSecond, restarted.pool.createdPerSecond]).toEqual([null, null]);
  expect(second.pool.createdPerSecond).toBeCloseTo(300_000 / (second.pool.at - first.pool.at));
  expect(second.usage.max.createdPerSecond.at(-1)).toBeCloseTo(second.pool.createdPerSecond, 0);
});

test("the manual's example reports what a real pool does", async () => {
  const { token, usage } = await addServer();
  using directory = temporaryDirectory();
  const example = join(directory.path, "PoolReporter.java");
  writeFileSync(example, /```java\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/pool-usage.md"), "utf8"))[1]);
  const classPath = ["-cp", `/usr/share/java/commons-pool2.jar:${directory.path}`];
  const sources = [example, join(import.meta.dirname, "ReportingApp.java")];
  const compiled = await launch(["javac", "-encoding", "UTF-8", ...classPath, "-d", directory.path, ...sources]).ended;
  expect(compiled).toMatchObject({ status: 0 });

  const { child } = launch(["java", ...classPath, "ReportingApp", product.url, token]);
  onTestFinished(() => void child.kill());
  await expect.poll(async () => (await usage()).pools[0]?.borrowedPerSecond).toBeGreaterThan(0);
  const [pool] = (await usage()).pools;
  expect(pool).toMatchObject({ service: "checkout", created: 3, createdPerSecond: 0, maxTotal: 3 });
  // A sleep overshoots on a busy machine, but never ends early.
  expect(pool.meanHoldMs).toBeGreaterThan(15);
  expect(pool.meanHoldMs).toBeLessThan(60);
});

test("changes are marked, bounded by their neighbours, and removed", async () => {
  const path = `${(await addServer()).path}/changes`;
  const now = Date.now();
  const mark = (note, at) => product.api(path, { body: { note, at } });
  const [, middle] = [await mark("a", now - 90_000), await mark("b", now - 60_000), await mark("c", now - 20_000)];
  const { series, verdict, isComplete } = await product.api(`${path}/${middle.id}`);
  expect([series.to, isComplete, verdict.tone]).toEqual([now - 20_000, true, "unknown"]);
  expect(now - 90_000 - series.from).toBeLessThan(1000);

  await product.api(`${path}/${middle.id}`, { method: "DELETE" });
  expect((await product.api(path)).changes.map(({ note }) => note)).toEqual(["c", "a"]);
  expect((await product.request(`${path}/${middle.id}`)).status).toBe(404);
  await expect(mark("later", now + 3_600_000)).rejects.toThrow(/400.*has not come yet/);
});
