import { setTimeout as sleep } from "node:timers/promises";
import type { AppHost } from "./app-host.ts";

/** Each is a line of Lua that runs `count` times, with `i` counting. */
const PLANTED: [count: number, line: string][] = [
  [20_000, "r('set', 'session:' .. redis.sha1hex(i), ('s'):rep(200), 'ex', 86400 + i)"],
  [8000, "r('hset', 'user:' .. i .. ':profile', 'name', 'user ' .. i, 'plan', 'free')"],
  [3000, "r('sadd', 'user:' .. i .. ':tags', 'new', 'mobile')"],
  [4000, "r('set', 'cache:product:' .. i, ('p'):rep(300 + i % 900))"],
  [1500, "r('set', 'cache:search:' .. redis.sha1hex(i), ('q'):rep(1500), 'ex', 86400)"],
  [1, "r('set', 'cache:catalogue:all', ('c'):rep(3000000))"],
  [60_000, "r('sadd', 'user:1:followers', 'user:' .. i)"],
  [120_000, "r('hset', 'visitors:today', redis.sha1hex(i), i)"],
  [1, "r('expire', 'visitors:today', 6 * 3600)"],
  [30_000, "r('zadd', 'leaderboard:global', i, 'player:' .. i)"],
  [2000, "r('rpush', 'queue:emails', 'job ' .. i)"],
];

/** Short enough to stay out of the slow log. */
const SCRIPT_STEPS = 500;

/** Many small keys, a few big ones, a queue whose consumer has died, and one that keeps up. */
export async function bigAndGrowingKeys(app: AppHost, onPlanted: () => void): Promise<void> {
  const { call } = await app.open();
  for (const [count, line] of PLANTED) {
    for (let first = 1; first <= count; first += SCRIPT_STEPS) {
      const last = Math.min(count, first + SCRIPT_STEPS - 1);
      await call(`EVAL "local r = redis.call for i = ${first}, ${last} do ${line} end" 0`);
    }
  }
  onPlanted();
  for (let job = 0; ; job++) {
    await call(`RPUSH queue:emails job-${job}`);
    await call(job % 200 < 100 ? `RPUSH queue:thumbnails job-${job}` : "LPOP queue:thumbnails");
    await sleep(200);
  }
}
