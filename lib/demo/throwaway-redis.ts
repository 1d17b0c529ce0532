import { type ChildProcess, spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { mkdtempDisposableSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { UserError } from "#lib/model/errors.ts";

/** Below the ports that outgoing connections take, even with a cluster bus 10,000 higher, or churn could take it first. */
export async function freePort(): Promise<number> {
  const port = randomInt(11_000, 22_000);
  const server = createServer().listen(port, "127.0.0.1");
  try {
    await once(server, "listening");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EADDRINUSE") return freePort();
    throw error;
  }
  await server[Symbol.asyncDispose]();
  return port;
}

function untilReady(child: ChildProcess & { stdout: NodeJS.ReadableStream }): Promise<void> {
  return new Promise((resolve, reject) => {
    let lastLine = "";
    createInterface(child.stdout).on("line", (line) => {
      lastLine = line;
      if (/ready to accept connections/i.test(line)) resolve();
    });
    child.on("close", () => reject(new Error(`redis-server stopped while starting: ${lastLine}`)));
    child.on("error", () =>
      reject(new UserError("invalid_input", "redis-server is not on the PATH. Install Redis, then try again.")),
    );
  });
}

/** A redis-server on loopback that saves nothing. `settings` are redis.conf directives. */
export async function startThrowawayRedis(settings: Record<string, string | number> = {}) {
  const port = Number(settings.port ?? (await freePort()));
  const directory = mkdtempDisposableSync(join(tmpdir(), "poolglass-redis-"));
  // Protected mode would refuse clients that play other hosts from 127.0.0.x.
  const all = { port, bind: "127.0.0.1", "protected-mode": "no", save: "", dir: directory.path, ...settings };
  const args = Object.entries(all).flatMap(([name, value]) => `--${name} ${value}`.split(" "));
  const child = spawn("redis-server", args, { stdio: ["ignore", "pipe", "pipe"] });
  // Not inherited: whoever reads our standard error would wait for a server that outlived us.
  child.stderr.on("data", (text) => process.stderr.write(text));
  const closed = new Promise((resolve) => child.on("close", resolve));

  function kill() {
    process.off("exit", kill);
    child.kill("SIGKILL");
    directory.remove();
  }
  process.on("exit", kill);
  await untilReady(child).catch((error) => {
    kill();
    throw error;
  });

  async function stop() {
    kill();
    await closed;
  }
  return { port, url: `redis://127.0.0.1:${port}`, pid: child.pid as number, stop, [Symbol.asyncDispose]: stop };
}
