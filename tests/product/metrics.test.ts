import { describe, test } from "vitest";
import { AppHost } from "#lib/demo/app-host.ts";
import { NODE_FAMILIES } from "#lib/runtime/metric-families.ts";
import { startNoPoolApp } from "#tests/support/apps.ts";
import { launch, startProduct } from "#tests/support/product.ts";
import { startPrometheus } from "#tests/support/prometheus.ts";
import { startRedis } from "#tests/support/redis.ts";

const AWKWARD_NAME = 'cache "eu"\\\n} 1 é';
const PATIENTLY = { timeout: 45_000 };

describe.concurrent("metrics", () => {
  test("a real Prometheus, with a viewer's token, learns who is to blame", { timeout: 120_000 }, async ({ expect }) => {
    await using redis = await startRedis();
    await using product = await startProduct();
    const { secret } = await product.api("/api/team/tokens", { body: { name: "prometheus", role: "viewer" } });
    await using prometheus = await startPrometheus(product.port, secret);
    const eventually = (query) => expect.poll(() => prometheus.query(query), PATIENTLY);

    await redis.admin.multi().rpush("queue:a", 1, 2, 3).rpush("queue:b", 1, 2, 3, 4, 5).exec();
    const unused = await new AppHost(redis.port, 21).openMany(7);
    const { id } = await product.api("/api/servers", { body: { url: redis.url, name: AWKWARD_NAME } });
    await product.api(`/api/servers/${id}/keys/watches`, { body: { key: "queue:*", isPattern: true, threshold: 99 } });
    await using app = startNoPoolApp({ port: redis.port, host: 11, qps: 100, seconds: 120 });

    await eventually("poolglass_node_up").toMatchObject([{ server: AWKWARD_NAME, server_id: id, value: 1 }]);
    await eventually("topk(1, poolglass_churn_connections_per_second > 0)").toMatchObject([{ source: "127.0.0.11" }]);
    await eventually("poolglass_watched_key_length").toMatchObject([{ key: "queue:*", value: 5 }]);
    await eventually(`poolglass_connections{class="never-used"} >= ${unused.length}`).toHaveLength(1);
    await expect
      .poll(async () => (await prometheus.alerts()).map(({ annotations }) => annotations.summary), PATIENTLY)
      .toContain(`connection-churn on ${AWKWARD_NAME}, caused by 127.0.0.11`);

    const scrape = async () => (await product.request("/metrics")).text();
    const input = await scrape();
    expect(await launch(["promtool", "check", "metrics"], { input }).ended).toMatchObject({ status: 0, stderr: "" });
    expect(input.split("\n").filter((line) => !/^(poolglass_|#|$)/.test(line))).toEqual([]);

    await app.stop();
    await redis.stop();
    await expect.poll(scrape).toMatch(/^poolglass_node_up.* 0$/m);
    expect(await scrape()).not.toMatch(/^poolglass_(connected_clients|connections|finding)\b/m);
  });

  test("the shipped rules fire for what they name, and only for that", async ({ expect }) => {
    const result = await launch(["promtool", "test", "rules", "tests/tools/poolglass.rules.test.yml"]).ended;
    expect(result.status, result.stdout + result.stderr).toBe(0);
  });

  test("any number of hosts makes eleven sources, which add up to the whole", ({ expect }) => {
    const churn = Array.from({ length: 30 }, (_, index) => ({
      seconds: 2,
      perSecond: 30 * (index + 1),
      shares: [[`10.0.0.${index + 1}`, 1]],
    }));
    const readings = NODE_FAMILIES.churn_connections_per_second.read({ churn });
    expect(readings[0]).toEqual([30, "10.0.0.30"]);
    expect(new Set(readings.map(([, source]) => source)).size).toBe(11);
    expect(readings.reduce((sum, [rate]) => sum + rate, 0)).toBe(465);
  });

  test("findings are capped, worst first, and show no id from a key's name", ({ expect }) => {
    const finding = { rule: "big-key", severity: "info", summary: "", fix: "", evidence: [], magnitude: 1 };
    const findings = [...Array(50).fill(finding), { ...finding, severity: "critical", key: "session:9f3a77c1" }];
    const readings = NODE_FAMILIES.finding.read({ findings });
    expect(readings).toHaveLength(20);
    expect(readings[0]).toEqual([1, "big-key", "critical", "session:*"]);
  });
});
