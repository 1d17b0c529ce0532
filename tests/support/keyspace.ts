import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";

/** Loads tests/tools/fill-keys.mjs: `count` mixed keys, and one big key of each type. */
export async function fillKeys(port, count) {
  const fill = spawn(process.execPath, [join(import.meta.dirname, "../tools/fill-keys.mjs"), String(count)]);
  const load = spawn("redis-cli", ["-p", String(port), "--pipe"], { stdio: [fill.stdout, "ignore", "inherit"] });
  const ends = await Promise.all([fill, load].map((child) => once(child, "exit")));
  if (ends.some(([status]) => status !== 0)) throw new Error("The keys could not be loaded.");
}

/** Runs a line of Lua for `i` from 1 to `count`. `r(…)` is `redis.call`, and `hex(i)` gives 40 random-looking digits. */
export const forEach = (admin, count, line) =>
  admin.eval(`local r, hex = redis.call, redis.sha1hex for i = 1, ${count} do ${line} end`, 0);

/** Saves, and gives the dump's path. */
export async function saveDump(admin) {
  await admin.save();
  const [, directory] = await admin.config("GET", "dir");
  return join(directory, "dump.rdb");
}

export const infoNumber = async (admin, field) =>
  Number(new RegExp(`^${field}:(?:calls=)?([\\d.]+)`, "m").exec(await admin.info("all"))?.[1] ?? 0);

export const cpuSeconds = async (admin) =>
  (await infoNumber(admin, "used_cpu_sys")) + (await infoNumber(admin, "used_cpu_user"));
