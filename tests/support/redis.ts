import { Redis } from "ioredis";
import { startThrowawayRedis } from "#lib/demo/throwaway-redis.ts";

/** A real redis-server, and an `admin` connection that opens on first use. */
export async function startRedis(settings = {}) {
  const server = await startThrowawayRedis(settings);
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
