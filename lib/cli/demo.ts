import { randomBytes } from "node:crypto";
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { AppHost } from "#lib/demo/app-host.ts";
import { DEMO_WATCH, plantKeys } from "#lib/demo/demo-keys.ts";
import { startThrowawayRedis } from "#lib/demo/throwaway-redis.ts";
import { readConfig } from "#lib/runtime/environment.ts";
import type { ListenOptions } from "./options.ts";
import { startDashboard } from "./serve.ts";

export async function demo(listen: ListenOptions): Promise<void> {
  // Until the dashboard takes these over, exiting is what cleans up.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(0));
  const data = mkdtempDisposableSync(join(tmpdir(), "poolglass-demo-"));
  process.on("exit", data.remove);
  const redis = await startThrowawayRedis({ maxclients: 1000 });
  await plantKeys(new AppHost(redis.port, 1));

  const config = { ...readConfig(process.env), dataDirectory: data.path, servers: [], file: undefined };
  const adminPassword = config.adminPassword ?? randomBytes(6).toString("hex");
  const { runtime, url } = await startDashboard({ ...config, adminPassword }, listen);
  const { nodeId } = await runtime.servers.node((await runtime.servers.add(redis.url, "demo-cache")).id);
  await runtime.watches.add(nodeId, DEMO_WATCH);
  await runtime.keys.configure(nodeId, { scanEveryHours: 0.25 });
  new Worker(new URL("./demo-thread.js", import.meta.url), { workerData: redis.port });

  const password = config.adminPassword ? "POOLGLASS_ADMIN_PASSWORD" : `the password ${adminPassword}`;
  console.log(
    `\nThe demo is at ${url}, watching ${redis.url}\nSign in as admin with ${password}\nThe first findings take a few seconds, and all of them about a minute.\nCtrl-C stops it and deletes its data.`,
  );
}
