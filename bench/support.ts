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

/** In ms. */
export async function timeOf(work) {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/** In ms, after a few runs that warm the code up. */
export const medianTime = async (work, runs = 15, warmUps = 3) =>
  median((await Array.fromAsync({ length: warmUps + runs }, () => timeOf(work))).slice(warmUps));

export const p95 = (values) => values.toSorted((a, b) => a - b)[Math.ceil(0.95 * values.length) - 1];

/** Reads a page or route to its end. */
export async function download(product, path, options) {
  const response = await product.request(path, options);
  if (!response.ok) throw new Error(`${path} gave ${response.status}: ${await response.text()}`);
  return response.arrayBuffer();
}

/** Prints a figure that has no target. */
export const show = (text) => console.log(`        ${text}`);

/** Prints a figure beside its target, which it must stay under. */
export function against(what, value, target, format) {
  console.log(`${value < target ? "met   " : "MISSED"}  ${what}: ${format(value)} (target under ${format(target)})`);
}

/** Opens idle connections in the background of a benchmark. */
export async function openIdleClients(port, count, hosts = 50) {
  const opened = [];
  for (let index = 0; index < count; index++) {
    const host = index % hosts;
    opened.push(await new AppHost(port, 100 + host, `service-${host % 7}`).open());
  }
  return { [Symbol.dispose]: () => opened.forEach(({ close }) => void close()) };
}
