import { setTimeout as sleep } from "node:timers/promises";
import { Webhook } from "standardwebhooks";
import { describe, test } from "vitest";
import { AppHost } from "#lib/demo/app-host.ts";
import { startNoPoolApp } from "#tests/support/apps.ts";
import { startProduct, temporaryDirectory } from "#tests/support/product.ts";
import { startAlertmanager, startHttpReceiver, startSmtpServer } from "#tests/support/receivers.ts";
import { startRedis } from "#tests/support/redis.ts";

const PATIENTLY = { timeout: 45_000 };
const LONG = { timeout: 120_000 };

async function setUp(product, redis, settings = {}) {
  await product.api("/api/settings", {
    method: "PATCH",
    body: { resolveAfterSeconds: 2, incidentQuietSeconds: 8, detailSeconds: 1, ...settings },
  });
  return (await product.api("/api/servers", { body: { url: redis.url, name: "<!channel> cache" } })).id;
}

const addChannel = (product, kind, { url }, more = {}, destination = {}) =>
  product.api("/api/channels", { body: { name: kind, destination: { kind, url, ...destination }, ...more } });

const storm = (redis, seconds) => startNoPoolApp({ port: redis.port, host: 11, qps: 200, seconds }).report;
const typesOf = ({ taken }) => taken.map(({ body }) => body.type);
const incidentsOf = async (product) => (await product.api("/api/incidents")).incidents;

describe.concurrent("alerts and automatic incidents", () => {
  test(
    "a five-second storm is one incident, told to every kind of channel and then resolved",
    LONG,
    async ({ expect }) => {
      await using redis = await startRedis();
      await using product = await startProduct();
      using hook = await startHttpReceiver();
      using slack = await startHttpReceiver();
      using unwanted = await startHttpReceiver();
      using dead = Object.assign(await startHttpReceiver(), { status: null });
      using smtp = await startSmtpServer();
      await using alertmanager = await startAlertmanager();
      const serverId = await setUp(product, redis);
      await addChannel(product, "webhook", dead);
      const { signingSecret } = await addChannel(product, "webhook", hook, { serverIds: [serverId] });
      await addChannel(product, "slack", slack);
      await addChannel(product, "email", smtp, {}, { from: "poolglass@example.com", to: ["on-call@example.com"] });
      await addChannel(product, "alertmanager", alertmanager);
      await addChannel(product, "webhook", unwanted, { leastSeverity: "critical" });
      await addChannel(product, "webhook", unwanted, { serverIds: ["another"] });
      await sleep(3000);

      const startedAt = Date.now();
      await storm(redis, 5);
      await expect
        .poll(alertmanager.alerts)
        .toMatchObject([{ labels: { alertname: "connection-churn", culprit: "127.0.0.11", severity: "warning" } }]);
      await expect.poll(() => typesOf(hook), PATIENTLY).toEqual(["alert.firing", "alert.resolved"]);
      await expect.poll(alertmanager.alerts).toEqual([]);
      await expect.poll(() => [slack.taken.length, smtp.mails.length]).toEqual([2, 2]);

      const [{ id }] = await incidentsOf(product);
      const { data } = new Webhook(signingSecret).verify(hook.taken[0].raw, hook.taken[0].headers);
      expect(data).toMatchObject({
        culprit: "127.0.0.11",
        url: `${product.url}/incidents/${id}`,
        summary: expect.stringContaining("churning"),
      });
      expect(slack.taken[0].body.text).toMatch(/^\[WARNING\] connection-churn on &lt;!channel&gt; cache: 127.0.0.11/);
      expect(slack.taken[0].body.blocks.filter(({ text }) => text.type === "mrkdwn")).toMatchObject([
        { text: { text: `<${data.url}|Open in Poolglass>` } },
      ]);
      expect(smtp.mails[0]).toMatchObject({ to: ["on-call@example.com"], raw: expect.stringContaining(data.url) });
      expect(smtp.mails[1].raw).toContain("Subject: [RESOLVED]");
      expect(unwanted.attempts).toEqual([]);
      expect(JSON.stringify(await product.api("/api/channels"))).not.toMatch(/its-secret-path|whsec_/);

      await expect.poll(() => incidentsOf(product), PATIENTLY).toMatchObject([{ isAutomatic: true, isOpen: false }]);
      const { from, to, history, moments } = await product.api(`/api/incidents/${id}`);
      expect([history.series.stepMs, from < startedAt - 290_000, to > startedAt + 13_000]).toEqual([1000, true, true]);
      expect(history.churn[0].shares[0][0]).toBe("127.0.0.11");
      expect(history.triage.causes[0]).toMatchObject({ cause: "churn", verdict: "explains" });
      expect(moments.length).toBeGreaterThan(2);
    },
  );

  test(
    "flapping is one incident, a repeat is linked, and the cap spares what somebody wrote on",
    LONG,
    async ({ expect }) => {
      await using redis = await startRedis({ maxclients: 20 });
      await using product = await startProduct();
      await setUp(product, redis);
      async function fillUp() {
        const held = await new AppHost(redis.port, 11).openMany(18);
        await sleep(6000);
        for (const { close } of held) close();
      }
      await fillUp();
      await sleep(4000);
      await fillUp();
      await expect.poll(() => incidentsOf(product), PATIENTLY).toMatchObject([{ isOpen: false, times: 1 }]);
      await fillUp();
      await expect
        .poll(() => incidentsOf(product), PATIENTLY)
        .toMatchObject([{ isOpen: false, times: 2 }, { times: 2 }]);

      const [second, first] = await incidentsOf(product);
      expect((await product.api(`/api/incidents/${second.id}`)).repeats).toMatchObject([{ id: first.id }]);
      await product.api(`/api/incidents/${first.id}/notes`, { body: { text: "Raised maxclients." } });
      await product.api("/api/settings", { method: "PATCH", body: { autoIncidentMb: 0 } });
      await expect.poll(() => incidentsOf(product)).toMatchObject([{ id: first.id }]);
    },
  );

  test("a message waits out a failing receiver and a kill -9, and is sent once", LONG, async ({ expect }) => {
    await using redis = await startRedis();
    using data = temporaryDirectory();
    using hook = Object.assign(await startHttpReceiver(), { status: 503 });
    const options = { env: { POOLGLASS_DATA_DIR: data.path } };
    await using first = await startProduct(options);
    await setUp(first, redis);
    const channel = await addChannel(first, "webhook", hook);
    await expect(first.api(`/api/channels/${channel.id}/test`, { method: "POST" })).rejects.toThrow(
      /answered with status 503/,
    );
    await redis.stop();
    const waiting = { state: "pending", attempts: 2, error: expect.stringMatching(/status 503/) };
    await expect.poll(async () => (await first.api("/api/channels")).deliveries).toMatchObject([waiting]);
    await first.stop("SIGKILL");

    hook.status = 200;
    await using _second = await startProduct(options);
    await expect
      .poll(() => hook.taken)
      .toMatchObject([{ body: { data: { rule: "unreachable", severity: "critical" } } }]);
    expect(hook.taken[0].headers["webhook-id"]).toBe(hook.attempts[1].headers["webhook-id"]);
    await sleep(6000);
    await using _again = await startRedis({ port: redis.port });
    await expect.poll(() => typesOf(hook)).toEqual(["alert.firing", "alert.resolved"]);
  });

  test("an alert reaches a channel added later, stays one as it worsens, and ends with its server", async ({
    expect,
  }) => {
    await using redis = await startRedis({ maxclients: 50 });
    await using product = await startProduct();
    await using alertmanager = await startAlertmanager();
    const serverId = await setUp(product, redis);
    await addChannel(product, "alertmanager", alertmanager);
    const app = new AppHost(redis.port, 11);
    const severities = async () =>
      (await alertmanager.alerts()).flatMap(({ labels }) => (labels.culprit ? labels.severity : []));
    await app.openMany(41);
    await expect.poll(severities).toEqual(["warning"]);
    using late = await startHttpReceiver();
    await addChannel(product, "webhook", late);
    await expect.poll(() => late.taken).toMatchObject([{ body: { data: { status: "firing", severity: "warning" } } }]);
    await app.openMany(7);
    await expect.poll(severities).toEqual(["critical"]);
    await product.api(`/api/servers/${serverId}`, { method: "DELETE" });
    await expect.poll(alertmanager.alerts).toEqual([]);
  });

  test("a muted finding raises nothing", async ({ expect }) => {
    await using redis = await startRedis({ maxclients: 20 });
    await using product = await startProduct();
    using hook = await startHttpReceiver();
    const path = `/api/servers/${await setUp(product, redis)}`;
    await addChannel(product, "webhook", hook);
    await product.api(`${path}/mutes`, { body: { rule: "near-maxclients", host: "127.0.0.11", minutes: 5 } });
    await new AppHost(redis.port, 11).openMany(17);
    await sleep(7000);
    expect([(await product.api(`${path}/findings`)).muted.length, hook.attempts, await incidentsOf(product)]).toEqual([
      1,
      [],
      [],
    ]);
  });
});
