import { setTimeout as sleep } from "node:timers/promises";
import { formatNumber, formatPercent } from "#lib/model/format.ts";
import { sumOf } from "#lib/model/math.ts";
import { startNoPoolApp, startPoolApp } from "#tests/support/apps.ts";
import { poolglass } from "#tests/support/product.ts";
import { startRedis } from "#tests/support/redis.ts";
import { slowLinkTo } from "./slow-link.ts";
import { against, coreShareOf, openIdleClients } from "./support.ts";

// `poolglass check --seconds 15` against what the applications say they did.

const SECONDS = 15;
const pool = (qps, burst, hold, maxIdle = 8) => ({
  "max-total": 150,
  "max-idle": maxIdle,
  qps,
  burst,
  "hold-ms": hold,
});

/** A number is a host without a pool, at that many connections a second. */
const MIXES = [
  [30, 20],
  [25, 15, 10],
  [40, pool(250, 10, 4)],
  [450, pool(150, 12, 5)],
  [200, 120, 60, 20],
  [pool(1500, 40, 4), pool(600, 20, 8)],
  [700, pool(1200, 30, 2, 16), 150],
  [900, 500, 250, pool(800, 25, 6), pool(500, 15, 1, 4)],
  [2000, 700, pool(900, 45, 3)],
  [3200, 1300, 500],
];

const startHosts = (mix, port, seconds) =>
  mix.map((load, index) => {
    const where = { port, host: 11 + index };
    return typeof load === "number"
      ? startNoPoolApp({ ...where, qps: load, seconds: seconds + 2 })
      : startPoolApp({ ...where, ...load, seconds, warmup: 2 });
  });

async function measure(mix, { idleClients, isDistant }) {
  await using redis = await startRedis({ maxclients: 9000 });
  using _idle = await openIdleClients(redis.port, idleClients);
  await using link = isDistant ? await slowLinkTo(redis.port) : null;
  const hosts = startHosts(mix, redis.port, SECONDS + 1);
  await sleep(2000);
  const { stdout } = await poolglass(["check", (link ?? redis).url, "--seconds", SECONDS, "--json"]);
  const truth = await Array.fromAsync(hosts, async ({ report }) => (await report).createdPerSecond);
  const { churnSources, observedShare } = JSON.parse(stdout);
  const total = sumOf(truth, Number);
  const errors = truth.map((rate, index) =>
    Math.abs((churnSources.find(({ host }) => host === `127.0.0.${11 + index}`)?.share ?? 0) - rate / total),
  );
  const hostRates = truth.map(formatNumber).join(" + ");
  console.log(
    `        ${hostRates}/s: ${formatPercent(observedShare)} seen, worst share ${formatNumber(100 * Math.max(...errors))} points off`,
  );
  return Math.max(...errors);
}

/** A load's own cost drifts, so watched and unwatched stretches take turns. */
async function costOfTracing(rate, idleClients) {
  await using redis = await startRedis({ maxclients: 9000 });
  using _idle = await openIdleClients(redis.port, idleClients);
  await using _app = startNoPoolApp({ port: redis.port, qps: rate, seconds: 600 });
  const extras = [];
  for (let turn = 0; turn < 3; turn++) {
    const unwatched = await coreShareOf(redis.pid, 4);
    const checking = poolglass(["check", redis.url, "--seconds", 8]);
    await sleep(2000);
    extras.push((await coreShareOf(redis.pid, 6)) - unwatched);
    await checking;
  }
  return sumOf(extras, Number) / extras.length;
}

for (const [name, setting] of Object.entries({
  "on loopback": { idleClients: 0 },
  "beside 5,000 idle clients": { idleClients: 5000 },
  "with Poolglass 1 ms away": { idleClients: 0, isDistant: true },
})) {
  const errors = await Array.fromAsync(MIXES, (mix) => measure(mix, setting));
  against(`worst share error ${name}, in points`, 100 * Math.max(...errors), 10, formatNumber);
}

for (const [rate, idleClients] of [
  [50, 0],
  [500, 5000],
  [5000, 0],
]) {
  against(
    `server core while tracing ${rate}/s beside ${idleClients} idle`,
    await costOfTracing(rate, idleClients),
    0.03,
    formatPercent,
  );
}
