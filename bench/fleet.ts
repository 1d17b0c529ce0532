import { setTimeout as sleep } from "node:timers/promises";
import { formatMilliseconds, formatPercent } from "#lib/model/format.ts";
import { mean } from "#lib/model/math.ts";
import { MINUTE, SECOND } from "#lib/model/time.ts";
import { startProduct } from "#tests/support/product.ts";
import { startRedis } from "#tests/support/redis.ts";
import { coldLoad, launchBrowser } from "./browser.ts";
import { against, download, medianTime, openIdleClients, show } from "./support.ts";

// `node bench/fleet.ts MINUTES`. The rules remember ten minutes of each node, so a shorter run understates memory.

const MINUTES = Number(process.argv[2] ?? 12);
const CLIENTS_EACH = 50;

async function measure(nodes, minutes) {
  await using parts = new AsyncDisposableStack();
  process.setMaxListeners(nodes + 10);
  const servers = await Array.fromAsync({ length: nodes }, async () => parts.use(await startRedis()));
  for (const { port } of servers) parts.use(await openIdleClients(port, CLIENTS_EACH, 10));
  await using product = await startProduct({ env: { POOLGLASS_SERVERS: servers.map(({ url }) => url).join(" ") } });
  await sleep(15 * SECOND);
  const from = Date.now();
  console.log(`${nodes} nodes for ${minutes} minutes`);

  await product.api("/api/status");
  const readings = await Array.fromAsync({ length: 6 * minutes }, () =>
    sleep(10 * SECOND).then(() => product.api("/api/status")),
  );
  const to = from + minutes * MINUTE - 2 * SECOND;
  {
    await using browser = await launchBrowser();
    const time = await coldLoad(browser, product, "/", { text: "127.0.0.1" });
    against("the first fleet page since the start, in a browser with an empty cache", time, SECOND, formatMilliseconds);
  }
  for (const path of ["/", "/api/servers", "/metrics"])
    show(`GET ${path}: ${formatMilliseconds(await medianTime(() => download(product, path), 5))}`);

  const stored = await Array.fromAsync((await product.api("/api/servers")).servers, async ({ id }) =>
    (await product.api(`/api/servers/${id}/samples?from=${from}&to=${to}`)).points.map(
      (point) => point.connectedClients,
    ),
  );
  against("samples missed", mean(stored.flat().map((value) => Number(value === null))), 0.001, formatPercent);
  against("Poolglass's CPU, of one core", mean(readings.map(({ cpuShare }) => cpuShare)), 0.5, formatPercent);
  against(
    "its largest resident memory",
    Math.max(...readings.map(({ memoryBytes }) => memoryBytes)),
    500e6,
    (bytes) => `${Math.round(bytes / 1e6)} million bytes`,
  );
}

await measure(20, 1);
await measure(200, MINUTES);
