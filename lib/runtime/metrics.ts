import { Counter, Gauge, Registry } from "@prometheus-io/client";
import { SECOND } from "#lib/model/time.ts";
import { readChurnWindows } from "#lib/store/churn.ts";
import type { Database } from "#lib/store/database.ts";
import { CHURN_SECONDS, NODE_FAMILIES } from "./metric-families.ts";
import type { Servers } from "./servers.ts";
import type { Threads } from "./threads.ts";

/** Prometheus text, from what the collector already knows: a scrape sends Redis nothing. */
export async function readMetrics(db: Database, servers: Servers, { collector }: Threads) {
  const [fleet, to] = [await servers.fleet(), Date.now()];
  const from = to - CHURN_SECONDS * SECOND;
  const nodes = await Promise.all(
    fleet.servers.flatMap((server) =>
      server.nodes.map(async (node) => ({
        ...node,
        // Names need not be unique.
        labels: [server.name, server.id, node.address],
        churn: (await readChurnWindows(db, node.id, { from, to })).filter(({ at }) => at > from),
        watches: await collector.keyWatches([node.id]),
      })),
    ),
  );

  // New for each scrape, so that a host or a finding that has gone leaves no series behind.
  const registry = new Registry();
  const named = (name: string, help: string) => ({ name: `poolglass_${name}`, help, registers: [registry] });

  for (const [name, { help, labels = [], evenWhenDown, read }] of Object.entries(NODE_FAMILIES)) {
    const gauge = new Gauge({ ...named(name, help), labelNames: ["server", "server_id", "node", ...labels] });
    for (const node of nodes.filter(({ state }) => evenWhenDown || state.kind === "up")) {
      for (const [value, ...own] of read(node)) {
        // Added, since masked keys and the hosts past the limit share a label.
        if (typeof value === "number") gauge.labels(...node.labels, ...own).inc(value);
      }
    }
  }

  const { user, system } = process.cpuUsage();
  new Gauge(named("storage_ok", "0 while history cannot be saved.")).set(fleet.storageProblem ? 0 : 1);
  new Gauge(named("process_resident_memory_bytes", "Poolglass's own memory.")).set(process.memoryUsage.rss());
  new Counter(named("process_cpu_seconds_total", "Poolglass's own CPU time.")).inc((user + system) / 1e6);
  return { text: await registry.metrics(), contentType: registry.contentType };
}
