import { setTimeout as sleep } from "node:timers/promises";
import type { KeyWatch } from "#lib/model/key-watch.ts";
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

/** Many small keys and a few big ones. */
export async function plantKeys(app: AppHost): Promise<void> {
  const { call, close } = await app.open();
  for (const [count, line] of PLANTED) await call(`EVAL "local r = redis.call for i = 1, ${count} do ${line} end" 0`);
  await call("SLOWLOG RESET");
  close();
}

/** One queue whose consumer has died, and one whose consumer keeps up. */
export async function growingQueues(app: AppHost): Promise<void> {
  const { call } = await app.open();
  for (let job = 0; ; job++) {
    await call(`RPUSH queue:emails job-${job}`);
    await call(job % 80 < 40 ? `RPUSH queue:thumbnails job-${job}` : "LPOP queue:thumbnails");
    await sleep(200);
  }
}

export const DEMO_WATCH: Omit<KeyWatch, "id"> = {
  db: 0,
  key: "queue:*",
  isPattern: true,
  measure: "length",
  threshold: 5000,
  usesPfcount: false,
};
