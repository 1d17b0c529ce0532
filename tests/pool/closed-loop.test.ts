import { expect, test } from "vitest";
import { poolglass, startProduct } from "#tests/support/product.ts";
import { startRedis } from "#tests/support/redis.ts";
import { runRealPool } from "./real-pool.ts";
import { inputsWith } from "./support.ts";

test("on a real pool, 150 and 8 churns, and the recommended settings end it", async () => {
  await using redis = await startRedis();
  await using product = await startProduct();
  const { id } = await product.api("/api/servers", { body: { url: redis.url } });
  const traffic = { qps: 2000, burst: 50, holdMs: 5 };
  const run = (settings, seconds) => runRealPool(redis.port, inputsWith({ ...traffic, ...settings }), { seconds });

  const args = "pool --qps 2000 --burst 50 --hold-ms 5 --max-total 150 --max-idle 8 --json";
  const { recommended } = JSON.parse((await poolglass(args.split(" "))).stdout);
  const before = await run({ maxTotal: 150, maxIdle: 8 }, 10);
  const change = await product.api(`/api/servers/${id}/changes`, { body: { note: "Recommended settings" } });
  // With no warm-up, so filling the new pool counts against it.
  const after = await run(recommended.settings, 20);

  expect(before.createdPerSecond).toBeGreaterThan(500);
  expect(after.createdPerSecond).toBeLessThan(before.createdPerSecond / 100);
  // The churn did not end because the requests did.
  expect(after.served / after.seconds).toBeGreaterThan(traffic.qps / 2);

  const seen = await product.api(`/api/servers/${id}/changes/${change.id}`);
  expect(seen.after.newConnectionsPerSecond.mean).toBeLessThan(seen.before.newConnectionsPerSecond.mean / 100);
  expect(seen.verdict).toEqual({ tone: "fine", summary: expect.stringMatching(/^Churn fell by (99|100)/) });
}, 90_000);
