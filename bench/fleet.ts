import { setTimeout as sleep } from "node:timers/promises";
import { formatBytes, formatMilliseconds, formatPercent } from "#lib/model/format.ts";
import { mean, sumOf } from "#lib/model/math.ts";
import { startProduct } from "#tests/support/product.ts";
import { startRedis } from "#tests/support/redis.ts";
import { against, medianTime } from "./support.ts";

const [NODES, SECONDS] = [200, 120];

await using servers = new AsyncDisposableStack();
process.setMaxListeners(NODES + 10);
const urls = await Array.fromAsync({ length: NODES }, async () => servers.use(await startRedis()).url);
await using product = await startProduct({ env: { POOLGLASS_SERVERS: urls.join(" ") } });
await sleep(15_000);

const before = await product.api("/api/status");
const readings = await Array.fromAsync({ length: SECONDS / 10 }, () =>
  sleep(10_000).then(() => product.api("/api/status")),
);
const grown = (field) =>
  sumOf(readings.at(-1).nodes, (node) => node[field]) - sumOf(before.nodes, (node) => node[field]);

against(`samples missed of ${NODES} nodes`, grown("missed") / (NODES * SECONDS), 0.001, formatPercent);
against("Poolglass's CPU, of one core", mean(readings.map(({ cpuShare }) => cpuShare)), 0.5, formatPercent);
against("its largest resident memory", Math.max(...readings.map(({ memoryBytes }) => memoryBytes)), 500e6, formatBytes);
console.log(
  `        fleet page: ${formatMilliseconds(await medianTime(async () => (await product.request("/")).text(), 5))}`,
);
