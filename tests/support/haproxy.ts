import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { freePort } from "#lib/demo/throwaway-redis.ts";
import { findProgram } from "../../scripts/programs.ts";
import { launch, temporaryDirectory } from "./product.ts";

export const PROXY_HOST = "127.0.0.99";

/** A real HAProxy in front of a Redis, which sees all of its clients come from PROXY_HOST. */
export async function startHaproxy(redisPort) {
  const [directory, port] = [temporaryDirectory(), await freePort()];
  const file = join(directory.path, "haproxy.cfg");
  const timeouts = ["connect", "client", "server"].map((name) => `timeout ${name} 60s`);
  const lines = [
    "global",
    "maxconn 500",
    "nbthread 1",
    "listen redis",
    "mode tcp",
    `bind 127.0.0.1:${port}`,
    ...timeouts,
  ];
  writeFileSync(file, `${[...lines, `server redis 127.0.0.1:${redisPort} source ${PROXY_HOST}`].join("\n")}\n`);
  const { child, ended, output } = launch([findProgram("haproxy"), "-db", "-f", file]);

  for (let isUp = false; !isUp; await sleep(50)) {
    if (child.exitCode !== null) throw new Error(output.stderr);
    const socket = connect(port, "127.0.0.1");
    isUp = await once(socket, "connect").then(socket.destroy.bind(socket, undefined), () => false);
  }
  return {
    port,
    async [Symbol.asyncDispose]() {
      child.kill();
      await ended;
      directory.remove();
    },
  };
}
