import { readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { formatBytes, formatMilliseconds, formatNumber, formatPercent } from "#lib/model/format.ts";
import { maxBy, median, sumOf } from "#lib/model/math.ts";
import { MINUTE, SECOND } from "#lib/model/time.ts";
import { startRedis } from "#tests/support/redis.ts";
import { startScene } from "./scene.ts";
import { against, download, p95, show, timeOf } from "./support.ts";
import { playTabs, recordTabs } from "./viewers.ts";

// One dashboard under its own load: scans, uploads and viewers. `node bench/pressure.ts MINUTES` changes the last part.

const VIEWERS = 50;
const LONG_RUN_MINUTES = Number(process.argv[2] ?? 30);

await using scene = await startScene({ clients: 5000, hosts: 500, keys: 1e6 });
const { product } = scene;

/** Repeats each piece of work until disposed. */
function repeat(...works) {
  let isStopped = false;
  const running = works.map(async (work) => {
    while (!isStopped) await work();
  });
  return {
    async [Symbol.asyncDispose]() {
      isStopped = true;
      await Promise.all(running);
    },
  };
}

async function missedSince(from) {
  const { points } = await product.api(`${scene.path}/samples?from=${from}&to=${Date.now() - 2 * SECOND}`);
  return points.filter(({ connectedClients }) => connectedClients === null).length;
}

async function pagesBesideJobs(tabs) {
  const startedAt = Date.now();
  await using _jobs = repeat(() => scene.scan({ fullSpeed: true }), scene.upload);
  const times = new Map(tabs.map(({ opening }) => [opening, []]));
  while (Date.now() < startedAt + MINUTE) {
    for (const [[page, ...routes], taken] of times)
      taken.push(
        await timeOf(() =>
          download(product, page).then(() => Promise.all(routes.map((route) => download(product, route)))),
        ),
      );
  }
  const [[slowest], taken] = maxBy(times, ([, each]) => p95(each));
  show(
    `a page and its data beside a full-speed scan and an upload, p95: ${formatMilliseconds(p95([...times.values()].flat()))}`,
  );
  against(`the slowest page (${slowest.replace(/[\w-]{16,}/, "…")}), p95`, p95(taken), 250, formatMilliseconds);
  against("samples missed meanwhile", await missedSince(startedAt), 1, String);
}

/** On a server of its own, where nothing but Poolglass sends commands. */
async function commandsForViewers(tabs) {
  await using quiet = await startRedis();
  const { id } = await product.api("/api/servers", { body: { url: quiet.url } });
  const there = (paths) => paths.map((path) => path.replace(scene.path.split("/").at(-1), id));
  const moved = tabs.map(({ opening, polling }) => ({ opening: there(opening), polling: there(polling) }));
  async function commandsInAMinute() {
    const total = async () =>
      sumOf((await quiet.admin.info("commandstats")).matchAll(/:calls=(\d+)/g), ([, calls]) => Number(calls));
    const before = await total();
    await sleep(MINUTE);
    return (await total()) - before;
  }
  // Half-way between two samples, so that both minutes hold the same number.
  await sleep(10.5 * SECOND);
  const alone = await commandsInAMinute();
  await using viewers = playTabs(product, moved, VIEWERS);
  const viewed = await commandsInAMinute();
  show(
    `${alone} commands a minute with no viewer; ${viewed} with ${VIEWERS}, who made ${formatNumber(viewers.requests)} requests`,
  );
  against("extra commands", viewed - alone, 1, String);
}

async function longRun(tabs) {
  const startedAt = Date.now();
  await using _viewers = playTabs(product, tabs, VIEWERS);
  await using _jobs = repeat(
    () => scene.scan({}),
    () => Promise.all([scene.upload(), scene.saveIncident(), sleep(MINUTE)]),
  );
  const countOf = (kind) => readdirSync(`/proc/${product.pid}/${kind}`).length;
  const readings = await Array.fromAsync({ length: 12 * LONG_RUN_MINUTES }, async () => {
    await sleep(5 * SECOND);
    return { ...(await product.api("/api/status")), files: countOf("fd"), threads: countOf("task") };
  });
  // The first sixth is warm-up.
  const sixths = [...Map.groupBy(readings, (_, index) => Math.floor((6 * index) / readings.length)).values()];
  const levels = (field) => sixths.map((sixth) => median(sixth.map((reading) => reading[field])));
  show(`${LONG_RUN_MINUTES} minutes of churn, scans, uploads and ${VIEWERS} viewers, the median of each sixth:`);
  for (const [field, format] of Object.entries({
    memoryBytes: formatBytes,
    files: String,
    threads: String,
    cpuShare: formatPercent,
  }))
    show(`  ${field}: ${levels(field).map(format).join(", ")}`);
  const growth = (field) => levels(field)[5] / levels(field)[1] - 1;
  against("growth of memory after warm-up", growth("memoryBytes"), 0.1, formatPercent);
  against("growth of open files", growth("files"), 0.1, formatPercent);
  against("samples missed", await missedSince(startedAt), 1, String);
}

const tabs = await recordTabs(scene);
await pagesBesideJobs(tabs);
await commandsForViewers(tabs);
await longRun(tabs);
