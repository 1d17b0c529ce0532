import { existsSync, readdirSync } from "node:fs";
import { describe, test } from "vitest";
import { BIN, poolglass, startProduct, temporaryDirectory } from "#tests/support/product.ts";
import { startRedis } from "#tests/support/redis.ts";

const NEXT_START = [process.execPath, "node_modules/next/dist/bin/next", "start", "-H", "127.0.0.1"];
const SERVE = [process.execPath, BIN, "serve"];

async function sampleTimes(product) {
  const [{ id }] = (await product.api("/api/servers")).servers;
  const { points } = await product.api(`/api/servers/${id}/samples`);
  return points.filter((point) => point.connectedClients !== null).map(({ at }) => at);
}

describe.concurrent("starting and stopping", () => {
  test.for([
    ["SIGTERM", "poolglass serve", SERVE, 0],
    ["SIGTERM", "next start", NEXT_START, 0],
    ["SIGKILL", "poolglass serve", SERVE, 5],
  ])("%s to %s", async ([signal, , command, mayLose], { expect }) => {
    await using redis = await startRedis();
    using data = temporaryDirectory();
    const options = { command, env: { POOLGLASS_DATA_DIR: data.path, POOLGLASS_SERVERS: redis.url } };
    await using first = await startProduct(options);
    await expect.poll(async () => (await sampleTimes(first)).length).toBeGreaterThan(6);
    const [{ id }] = (await first.api("/api/servers")).servers;
    const lastTaken = (await first.api(`/api/servers/${id}`)).nodes[0].latest.at;
    await first.stop(signal);
    await redis.stop();

    await using second = await startProduct(options);
    expect((await second.api("/api/servers")).servers).toMatchObject([{ id }]);
    expect((await sampleTimes(second)).at(-1)).toBeGreaterThanOrEqual(lastTaken - mayLose * 1000);
  });

  test("a second process on the same data, or the same port, is refused", async ({ expect }) => {
    await using first = await startProduct();
    using other = temporaryDirectory();
    const serve = (directory) => poolglass(["serve", "--port", first.port], { env: { POOLGLASS_DATA_DIR: directory } });
    expect(await serve(first.dataDirectory)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^Another Poolglass is already using/),
    });
    expect(await serve(other.path)).toMatchObject({ status: 2, stderr: expect.stringMatching(/already in use/) });
  });

  test("the demo finds its planted faults, and leaves nothing behind", async ({ expect }) => {
    using temporary = temporaryDirectory();
    await using demo = await startProduct({
      command: [process.execPath, BIN, "demo"],
      env: { TMPDIR: temporary.path },
    });
    const rules = async () => (await demo.api("/api/servers")).servers[0]?.nodes[0].findings.map(({ rule }) => rule);
    await expect.poll(rules).toContain("connection-churn");
    const [url] = /redis:\/\/\S+/.exec(demo.output.stdout);
    expect(existsSync(`${demo.dataDirectory}/poolglass.db`)).toBe(false);

    await demo.stop("SIGINT");
    expect(readdirSync(temporary.path).filter((name) => name.startsWith("poolglass"))).toEqual([]);
    await using _portIsFree = await startRedis({ port: new URL(url).port });
  });
});
