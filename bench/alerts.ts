import { setTimeout as sleep } from "node:timers/promises";
import { formatMilliseconds, formatNumber } from "#lib/model/format.ts";
import { MINUTE } from "#lib/model/time.ts";
import { CHURNING_POOL, startNoPoolApp, startPoolApp } from "#tests/support/apps.ts";
import { startProduct } from "#tests/support/product.ts";
import { startHttpReceiver } from "#tests/support/receivers.ts";
import { startRedis } from "#tests/support/redis.ts";
import { against } from "./support.ts";

// Everything is at its default settings.

const HEALTHY_MINUTES = 30;

async function withWebhook(work) {
  await using redis = await startRedis();
  await using product = await startProduct({ env: { POOLGLASS_SERVERS: redis.url } });
  using hook = await startHttpReceiver();
  await product.api("/api/channels", { body: { name: "bench", destination: { kind: "webhook", url: hook.url } } });
  await sleep(7000);
  return await work(redis.port, hook.taken);
}

const timeToAlert = (start, load) =>
  withWebhook(async (port, taken) => {
    const startedAt = Date.now();
    await using _app = start({ ...load, port, host: 11, seconds: 5 });
    const named = () => taken.find(({ body }) => body.data.culprit === "127.0.0.11");
    while (!named() && Date.now() < startedAt + MINUTE) await sleep(100);
    return (named()?.at ?? Date.now()) - startedAt;
  });

/** Four hosts on well-set pools. Every five minutes each in turn is replaced by one on a new address. */
const alertsWhenHealthy = () =>
  withWebhook(async (port, taken) => {
    const pod = (host) =>
      startPoolApp({
        port,
        host,
        seed: host,
        seconds: 3600,
        qps: 200,
        burst: 20,
        "hold-ms": 4,
        "max-total": 64,
        "max-idle": 64,
      });
    let nextHost = 11;
    const pods = Array.from({ length: 4 }, () => pod(nextHost++));
    for (let minute = 0; minute < HEALTHY_MINUTES; minute += 5) {
      await sleep(4 * MINUTE);
      for (const [index, old] of pods.entries()) {
        pods[index] = pod(nextHost++);
        await sleep(5000).then(old.stop);
        await sleep(10_000);
      }
    }
    for (const { stop } of pods) await stop();
    for (const { body } of taken) console.log(`        ${body.type}: ${body.data.summary}`);
    return taken.length;
  });

against(
  "five-second storm without a pool, to a webhook that names the host",
  await timeToAlert(startNoPoolApp, { qps: 500 }),
  10_000,
  formatMilliseconds,
);
against(
  "the same from a pool with maxIdle 8",
  await timeToAlert(startPoolApp, CHURNING_POOL),
  10_000,
  formatMilliseconds,
);
against(
  `messages in ${HEALTHY_MINUTES} healthy minutes with six rolling restarts`,
  await alertsWhenHealthy(),
  1,
  formatNumber,
);
