import { AppHost } from "#lib/demo/app-host.ts";
import { startRedis } from "./redis.ts";
import { startWatching } from "./watch.ts";

/** A watched Redis, a `guilty` host at 127.0.0.11 and a `twin` at 127.0.0.21. */
export async function stage({ redis: settings, ...options } = {}) {
  const redis = await startRedis(settings);
  const watching = startWatching(redis.target, options);
  const timers = [];
  await watching.samples(1);
  return {
    ...watching,
    redis,
    guilty: new AppHost(redis.port, 11),
    twin: new AppHost(redis.port, 21),
    every: (ms, work) => timers.push(setInterval(() => Promise.try(work).catch(() => {}), ms)),
    everBlamed: (rule) => [
      ...new Set(watching.seen.findings.filter((finding) => finding.rule === rule).map(({ host }) => host)),
    ],
    /** The first finding of a rule, once there is one. */
    async finding(rule, expect) {
      await expect.poll(() => watching.findingsOf(rule), { timeout: 40_000 }).not.toEqual([]);
      return watching.findingsOf(rule)[0];
    },
    async [Symbol.asyncDispose]() {
      timers.forEach(clearInterval);
      await watching[Symbol.asyncDispose]();
      await redis.stop();
    },
  };
}
