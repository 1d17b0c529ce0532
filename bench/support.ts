import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { AppHost } from "#lib/demo/app-host.ts";
import { median } from "#lib/model/math.ts";

/** The time that a process's main thread has run, in ms. Linux only. */
export const cpuMsOf = (pid) => Number(readFileSync(`/proc/${pid}/schedstat`, "utf8").split(" ")[0]) / 1e6;

/** The share of a core that a process takes over the next `seconds`. */
export async function coreShareOf(pid, seconds) {
  const [cpuBefore, startedAt] = [cpuMsOf(pid), performance.now()];
  await sleep(seconds * 1000);
  return (cpuMsOf(pid) - cpuBefore) / (performance.now() - startedAt);
}

/** In ms, after a few runs that warm the code up. */
export async function medianTime(work, runs = 15) {
  const times = [];
  for (let run = -3; run < runs; run++) {
    const startedAt = performance.now();
    await work();
    if (run >= 0) times.push(performance.now() - startedAt);
  }
  return median(times);
}

/** Prints a figure beside its target, which it must stay under. */
export function against(what, value, target, format) {
  console.log(`${value < target ? "met   " : "MISSED"}  ${what}: ${format(value)} (target under ${format(target)})`);
}

/** Opens idle connections in the background of a benchmark, from 50 hosts. */
export async function openIdleClients(port, count) {
  const opened = [];
  for (let host = 0; host < 50; host++)
    opened.push(...(await new AppHost(port, 100 + host, `service-${host % 7}`).openMany(count / 50)));
  return { [Symbol.dispose]: () => opened.forEach(({ close }) => void close()) };
}
