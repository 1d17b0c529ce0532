import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { classify } from "#lib/connections/classify.ts";
import { summarise } from "#lib/connections/groups.ts";
import { freePort } from "#lib/demo/throwaway-redis.ts";
import { formatBytes, formatMilliseconds, formatNumber, formatPercent } from "#lib/model/format.ts";
import { floorTo, MINUTE } from "#lib/model/time.ts";
import { parseClientList } from "#lib/replies/client-list.ts";
import { packClientList } from "#lib/store/client-lists.ts";
import { record } from "#lib/store/history.ts";
import { sealReadings } from "#lib/store/readings.ts";
import { CHURNING_POOL, startPoolApp } from "#tests/support/apps.ts";
import { launch, startProduct } from "#tests/support/product.ts";
import { startRedis } from "#tests/support/redis.ts";
import { openTestStore } from "#tests/support/store.ts";
import { startWatching } from "#tests/support/watch.ts";
import { against, coreShareOf, medianTime, openIdleClients } from "./support.ts";

async function steadyCost() {
  await using redis = await startRedis({ maxclients: 6000 });
  using _clients = await openIdleClients(redis.port, 5000);
  await sleep(8000);
  const before = await coreShareOf(redis.pid, 20);
  const product = await startProduct({ env: { POOLGLASS_SERVERS: redis.url } });
  await sleep(3000);
  const watched = await coreShareOf(redis.pid, 60);
  await product.stop();
  const unwatched = (before + (await coreShareOf(redis.pid, 20))) / 2;
  against("server core, watching 5,000 clients", watched - unwatched, 0.005, formatPercent);
}

async function clientList() {
  await using redis = await startRedis({ maxclients: 11_000 });
  using _clients = await openIdleClients(redis.port, 10_000);
  await using store = await openTestStore();
  const reply = await redis.admin.callBuffer("CLIENT", "LIST");
  let [at, bytes] = [0, 0];
  const ours = await medianTime(async () => {
    const list = { at: at++, clients: classify(parseClientList(String(reply))) };
    const value = packClientList(list, summarise(list));
    await record(store.db, [{ nodeId: store.nodeId, kind: "clientList", value }]);
    bytes = value.columns.length + value.groups.length;
  });

  const address = `127.0.0.1:${await freePort()}`;
  const options = [
    "-redis.addr",
    redis.url,
    "-web.listen-address",
    address,
    "-export-client-list",
    "-export-client-port",
  ];
  const exporter = launch(["prometheus-redis-exporter", ...options]);
  await sleep(1000);
  const theirs = await medianTime(async () =>
    (await fetch(`http://${address}/metrics`, { headers: { "accept-encoding": "identity" } })).arrayBuffer(),
  );
  exporter.child.kill();
  console.log(
    `        10,000 clients: ${formatMilliseconds(ours)} to parse, classify and store; redis_exporter scrapes in ${formatMilliseconds(theirs)}`,
  );
  against("that, as a share of a scrape", ours / theirs, 0.25, formatPercent);
  against("that list, stored", bytes, 150 * 1024, formatBytes);
}

/** Records a real minute under a bursty load, then stores it over and over as a day. */
async function verdictAndStorage() {
  await using redis = await startRedis();
  await using watching = startWatching(redis.target, { detailSeconds: 5 });
  await watching.samples(3);
  await using _app = startPoolApp({ ...CHURNING_POOL, port: redis.port, seconds: 90 });
  const startedAt = Date.now();
  while (watching.findingsOf("connection-churn").length === 0) await sleep(20);
  against("from starting a churning pool to the verdict", Date.now() - startedAt, 5000, formatMilliseconds);
  await watching.samples(62);

  await using store = await openTestStore();
  const empty = statSync(store.file).size;
  const start = floorTo(Date.now(), MINUTE);
  const spread = (kind, values, minute) =>
    values.map((value, index) => ({
      nodeId: store.nodeId,
      kind,
      value: { ...value, at: start + (minute + index / values.length) * MINUTE },
    }));
  for (let minute = 0; minute < 1440; minute++) {
    await record(store.db, [
      ...spread("sample", watching.seen.sample.slice(-60), minute),
      ...spread("commands", watching.seen.commands.slice(-12), minute),
    ]);
    await sealReadings(store.db, start + (minute + 1) * MINUTE);
  }
  await store.db.maintain("wal_checkpoint(TRUNCATE)");
  against(
    "a day of samples, command statistics and rollups, in MB",
    (statSync(store.file).size - empty) / 1e6,
    4,
    formatNumber,
  );
}

await steadyCost();
await clientList();
await verdictAndStorage();
