import { createReadStream } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE } from "#lib/model/time.ts";
import { startNoPoolApp } from "#tests/support/apps.ts";
import { fillKeys, saveDump } from "#tests/support/keyspace.ts";
import { startProduct, TOKEN } from "#tests/support/product.ts";
import { startRedis } from "#tests/support/redis.ts";
import { until } from "#tests/support/topologies.ts";
import { watchedBy } from "#tests/support/watched.ts";
import { openIdleClients } from "./support.ts";

export const CHURNING_HOST = "127.0.0.11";

/** As the browser sends them. */
const PART_BYTES = 8 * 1024 ** 2;

export const send = (product, method, path, body) =>
  fetch(product.url + path, { method, body, headers: { authorization: `Bearer ${TOKEN}` } }).then(async (response) =>
    response.ok ? response.json() : Promise.reject(new Error(`${path}: ${await response.text()}`)),
  );

/** A watched Redis with idle clients, keys and a churning host, and something on every page. */
export async function startScene({ clients, hosts, keys }) {
  await using parts = new AsyncDisposableStack();
  const redis = parts.use(await startRedis({ maxclients: clients + 150 }));
  await fillKeys(redis.port, keys);
  await redis.admin.rpush("queue:mail", "first");
  const dump = await saveDump(redis.admin);
  parts.use(await openIdleClients(redis.port, clients, hosts));
  const product = parts.use(await startProduct());
  const { id, path, node } = await watchedBy(product, redis.url);
  parts.use(startNoPoolApp({ port: redis.port, host: 11, qps: 100, seconds: 7200 }));
  await until(async () => (await node()).findings.some(({ host }) => host === CHURNING_HOST));

  async function scan(choices) {
    await product.api(`${path}/keys/scan`, { body: choices });
    while ((await product.api(`${path}/keys`)).progress) await sleep(50);
  }

  async function upload() {
    const { id: uploadId } = await product.api("/api/uploads", { body: { name: "dump.rdb" } });
    let offset = 0;
    for await (const part of createReadStream(dump, { highWaterMark: PART_BYTES }))
      offset = (await send(product, "PUT", `/api/uploads/${uploadId}?offset=${offset}`, part)).received;
    return (await send(product, "POST", `/api/uploads/${uploadId}`)).reportId;
  }

  const saveIncident = () =>
    product.api("/api/incidents", {
      body: { serverId: id, from: Date.now() - 5 * MINUTE, to: Date.now(), title: "Churn" },
    });

  await scan({ fullSpeed: true });
  await product.api(`${path}/keys/watches`, { body: { key: "queue:mail", threshold: 1000 } });
  const reportId = await upload();
  const incident = await saveIncident();
  const share = new URL((await product.api(`/api/incidents/${incident.id}/shares`, { body: {} })).url).pathname;

  const chart = { selector: ".recharts-surface" };
  const heading = { selector: "h1" };
  /** Each page's address, and what makes it useful. */
  const pages = {
    fleet: ["/", { text: "127.0.0.1" }],
    overview: [`/servers/${id}`, { text: CHURNING_HOST }],
    "overview's charts": [`/servers/${id}`, chart],
    connections: [`/servers/${id}/connections`, { text: "service-" }],
    "key report": [`/servers/${id}/keys`, { text: ":*" }],
    "watched keys": [`/servers/${id}/keys/watches`, { text: "queue:mail" }],
    "server's pool lab": [`/servers/${id}/pool`, chart],
    "pool lab": ["/pool", chart],
    diagnose: ["/diagnose", heading],
    dumps: ["/dumps", { text: ":*" }],
    incidents: ["/incidents", { text: "Churn" }],
    incident: [`/incidents/${incident.id}`, { text: CHURNING_HOST }],
    "shared incident": [share, { text: CHURNING_HOST }],
    status: ["/settings/status", { text: "127.0.0.1" }],
  };

  const stop = parts.move();
  return {
    ...{ redis, dump, product, path, pages, reportId, incidentId: incident.id },
    ...{ scan, upload, saveIncident },
    [Symbol.asyncDispose]: () => stop.disposeAsync(),
  };
}
