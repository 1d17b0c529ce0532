import { once } from "node:events";
import { createServer } from "node:net";
import { addressOf } from "#lib/model/client.ts";
import { UserError } from "#lib/model/errors.ts";
import { announce, boot } from "#lib/runtime/boot.ts";
import { PACKAGE_DIRECTORY } from "#lib/runtime/data-directory.ts";
import { type Config, readConfig } from "#lib/runtime/environment.ts";
import type { ListenOptions } from "./options.ts";

/** Next.js reports a taken port with a stack trace. */
async function checkCanListen({ host, port }: ListenOptions): Promise<void> {
  const server = createServer().listen(port, host);
  await once(server, "listening").catch(({ code }: NodeJS.ErrnoException) => {
    const cause = code === "EADDRINUSE" ? "it is already in use" : code;
    throw new UserError(
      "conflict",
      `Cannot listen on ${addressOf({ host, port })}: ${cause}. Choose another --port or --host.`,
    );
  });
  await server[Symbol.asyncDispose]();
}

/** Runs `next start` in this process, so that there is one process to signal and to supervise. */
export async function startDashboard(config: Config, { host, port }: ListenOptions) {
  Object.assign(process.env, { NODE_ENV: "production", NEXT_RUNTIME: "nodejs", NEXT_MANUAL_SIG_HANDLE: "1" });
  const url = `http://${addressOf({ host: /^(0\.0\.0\.0|::)$/.test(host) ? "localhost" : host, port })}`;
  const runtime = await boot(config, url);
  await checkCanListen({ host, port });
  const { nextStart } = await import("next/dist/cli/next-start.js");
  await nextStart({ port, hostname: host }, PACKAGE_DIRECTORY);
  process.title = "poolglass";
  return { runtime, url };
}

export async function serve(urls: string[], options: ListenOptions & { config?: string }): Promise<void> {
  const config = readConfig(process.env);
  const { runtime, url } = await startDashboard(
    { ...config, file: options.config ?? config.file, servers: [...config.servers, ...urls] },
    options,
  );
  console.log(`\nPoolglass is at ${url}, and keeps its data in ${config.dataDirectory}`);
  announce(runtime);
}
