import { execFileSync } from "node:child_process";
import { Redis } from "ioredis";
import { startThrowawayRedis } from "#lib/demo/throwaway-redis.ts";
import { aclLine } from "#lib/model/acl.ts";

/** Of the redis-server on the PATH, as in 6.2. Valkey's numbers carry on from Redis's. */
export const SERVER_VERSION = Number(/v=(\d+\.\d)/.exec(execFileSync("redis-server", ["--version"]))[1]);

/** Older servers refuse to start with these, and need none. */
const SINCE_7 = ["enable-debug-command", "cluster-port", "latency-tracking"];

/** A real redis-server, and an `admin` connection that opens on first use. */
export async function startRedis(settings = {}) {
  const known = Object.entries(settings).filter(([name]) => SERVER_VERSION >= 7 || !SINCE_7.includes(name));
  const server = await startThrowawayRedis(Object.fromEntries(known));
  const admin = new Redis({
    port: server.port,
    host: "127.0.0.1",
    password: settings.requirepass,
    protocol: 2,
    lazyConnect: true,
    disableClientInfo: true,
    enableReadyCheck: false,
    retryStrategy: null,
  }).on("error", () => {});

  async function stop() {
    admin.disconnect();
    await server.stop();
  }
  const target = { host: "127.0.0.1", port: server.port, tls: false };
  return { ...server, admin, target, stop, [Symbol.asyncDispose]: stop };
}

/** Adds the least-privileged user, by the line that the dashboard shows for this version. */
export function addPoolglassUser({ admin }) {
  const version = SERVER_VERSION >= 7.2 ? "7.2" : SERVER_VERSION >= 7 ? "7.0" : "6.2";
  return admin.call(...aclLine(version).replaceAll("'", "").split(" "));
}
