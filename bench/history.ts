import { cpSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { formatBytes, formatMilliseconds } from "#lib/model/format.ts";
import { median } from "#lib/model/math.ts";
import { DAY, floorTo, HOUR, MINUTE, SECOND } from "#lib/model/time.ts";
import { openDatabase } from "#lib/store/database.ts";
import { record } from "#lib/store/history.ts";
import { sealReadings } from "#lib/store/readings.ts";
import { startNoPoolApp } from "#tests/support/apps.ts";
import { sampleAt } from "#tests/support/fixtures.ts";
import { startProduct, temporaryDirectory } from "#tests/support/product.ts";
import { startRedis } from "#tests/support/redis.ts";
import { startCluster } from "#tests/support/topologies.ts";
import { stretchHistory } from "./long-history.ts";
import { against, download, p95, show, timeOf } from "./support.ts";

// Charts over HTTP, of ranges chosen at random, while 50 nodes with a long history are being sampled.

const SINGLES = 44;
const LENGTHS = [5 * MINUTE, 15 * MINUTE, HOUR, 2.5 * HOUR, 6 * HOUR, DAY, 6 * DAY, 30 * DAY, 90 * DAY];
const TURNS = 20;
const PEAK = 98_765;

await using servers = new AsyncDisposableStack();
const cluster = servers.use(await startCluster());
for (const primary of [...cluster.nodes]) await cluster.addReplica(primary);
process.setMaxListeners(100);
const singles = await Array.fromAsync({ length: SINGLES }, async () => servers.use(await startRedis()));
using recorded = temporaryDirectory();
const env = { POOLGLASS_SERVERS: [...singles, cluster].map(({ url }) => url).join(" ") };

/** A whole minute of real churn, with a slow command and an event in it. */
async function recordMinute() {
  await using _app = startNoPoolApp({ port: singles[0].port, qps: 200, seconds: 600 });
  await using _product = await startProduct({ env: { ...env, POOLGLASS_DATA_DIR: recorded.path } });
  await sleep(8 * SECOND);
  await singles[0].admin.config("RESETSTAT");
  await singles[0].admin.eval("for i = 1, 2e7 do end", 0);
  await sleep(2 * MINUTE - (Date.now() % MINUTE));
}

/** Three seconds, stored as the collector stores them. */
async function plantPeak(file, at) {
  const db = await openDatabase(file);
  const peak = (second) => sampleAt(at + second * SECOND, { newConnectionsPerSecond: PEAK, connectedClients: 1 });
  await record(
    db,
    [0, 1, 2].map((second) => ({ nodeId: 1, kind: "sample", value: peak(second) })),
  );
  await sealReadings(db, at + MINUTE);
  await db.close();
}

async function measure(days) {
  using data = temporaryDirectory();
  cpSync(recorded.path, data.path, { recursive: true });
  const file = join(data.path, "poolglass.db");
  const until = stretchHistory(file, days);
  const peaks = [until - 2.3 * DAY, until - 0.7 * days * DAY].map((at) => floorTo(at, MINUTE) + 17 * SECOND);
  for (const at of peaks) await plantPeak(file, at);

  const startedAt = performance.now();
  await using product = await startProduct({ env: { ...env, POOLGLASS_DATA_DIR: data.path } });
  console.log(`${days} days of 50 nodes, in ${formatBytes(statSync(file).size)}`);
  show(`start: ${formatMilliseconds(performance.now() - startedAt)}`);
  await sleep(5 * SECOND);
  const fleet = (await product.api("/api/servers")).servers;
  const pathOf = (isWanted) => `/api/servers/${fleet.find(isWanted).id}`;
  const troubled = pathOf(({ nodes }) => nodes[0].id === 1);
  const ROUTES = {
    "a node in constant trouble": () => `${troubled}/history`,
    "any other node": (turn) =>
      `/api/servers/${fleet.filter(({ kind }) => kind === "single").at(-1 - turn).id}/history`,
    "samples for scripts": () => `${troubled}/samples`,
    "a cluster of six": () => `${pathOf(({ kind }) => kind === "cluster")}/cluster/history`,
  };

  for (const [name, route] of Object.entries(ROUTES)) {
    const byLength = await Array.fromAsync(LENGTHS, (length) =>
      Array.fromAsync({ length: TURNS }, (_, turn) => {
        // Half of them where there are still one-second samples, which cost more to read.
        const to = Math.round(until - Math.random() * Math.max(0, (turn % 2 ? days : 6.9) * DAY - length));
        return timeOf(() => download(product, `${route(turn)}?from=${to - length}&to=${to}`));
      }),
    );
    against(`${name}, p95`, p95(byLength.flat()), 100, formatMilliseconds);
    show(`  medians from 5 minutes to 90 days: ${byLength.map((times) => Math.round(median(times))).join(", ")} ms`);
  }

  let lost = 0;
  for (const at of peaks) {
    for (const length of LENGTHS) {
      const from = Math.round(at - Math.random() * length);
      const { series } = await product.api(`${troubled}/history?from=${from}&to=${from + length}`);
      if (Math.max(...series.max.newConnectionsPerSecond) !== PEAK) lost++;
    }
  }
  against(`three-second peaks lost, of ${peaks.length * LENGTHS.length} ranges`, lost, 1, String);
}

await recordMinute();
const db = await openDatabase(join(recorded.path, "poolglass.db"));
await sealReadings(db, Date.now());
await db.close();
for (const days of [9, 90]) await measure(days);
