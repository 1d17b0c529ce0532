import { isUserError } from "#lib/model/errors.ts";
import manifest from "#package" with { type: "json" };
import { type Config, readConfig } from "./environment.ts";
import { slot } from "./handle.ts";
import { log } from "./log.ts";
import { createRuntime, type Runtime } from "./runtime.ts";

const STOP_WITHIN_MS = 10_000;

/** Next.js would exit on these signals before the last samples are written, so its handlers make way. */
function stopOnSignals(runtime: Runtime): void {
  let stopping = false;
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"] as const) {
    process.removeAllListeners(signal).on(signal, () => {
      if (stopping) return;
      stopping = true;
      setTimeout(() => process.exit(1), STOP_WITHIN_MS);
      runtime.stop().then(() => {
        log.info({ signal }, "Stopped.");
        process.exit(0);
      });
    });
  }
}

export async function boot(config: Config, localUrl: string): Promise<Runtime> {
  slot.poolglassRuntime = await createRuntime(config, localUrl);
  stopOnSignals(slot.poolglassRuntime);
  return slot.poolglassRuntime;
}

/** The set-up link is a secret, so it is printed and not logged. */
export function announce({ auth, baseUrl }: Runtime): void {
  log.info({ version: manifest.version, url: baseUrl }, "Started.");
  if (!auth.setupToken) return;
  console.log(`\nChoose the admin password with this one-time link:\n\n  ${baseUrl}/setup/${auth.setupToken}\n`);
}

/** For a plain `next start`. Under `poolglass serve` the runtime is already up. */
export async function bootUnderNext(): Promise<void> {
  if (slot.poolglassRuntime) return;
  try {
    announce(await boot(readConfig(process.env), `http://localhost:${process.env.PORT}`));
  } catch (error) {
    console.error(isUserError(error) ? error.message : error);
    process.exit(2);
  }
}
