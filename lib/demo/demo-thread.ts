import { setTimeout as sleep } from "node:timers/promises";
import { workerData } from "node:worker_threads";
import { type AppConnection, AppHost } from "./app-host.ts";

// The demo's applications. Each is a real client of the throw-away Redis, with a real habit.

const host = (number: number, name?: string) => new AppHost(workerData, number, name);
const someId = () => Math.floor(Math.random() * 5000);

/** A failed request ends only itself, as in a real application. */
const every = (ms: number, work: () => Promise<unknown>) => setInterval(() => work().catch(() => {}), ms);

/** The part of JedisPool that matters here: a connection returned past `maxIdle` is closed. */
function pooled(app: AppHost, maxIdle: number) {
  const idle: AppConnection[] = [];
  return async (command: string) => {
    const connection = idle.pop() ?? (await app.open());
    await connection.call(command);
    await sleep(5);
    if (idle.length < maxIdle) idle.push(connection);
    else connection.close();
  };
}

const burst = (size: number, request: () => Promise<void>) => Promise.all(Array.from({ length: size }, request));

function healthyService(): void {
  const call = pooled(host(21, "search-api"), 32);
  every(50, () => burst(4 + Math.floor(Math.random() * 8), () => call(`SET search:${someId()} cached EX 60`)));
}

/** Bursts of 40 against a maxIdle of 8, for 45 seconds of each minute. */
function poolThatKeepsNothing(): void {
  const call = pooled(host(11, "checkout-api"), 8);
  every(50, () => burst(performance.now() % 60_000 < 45_000 ? 40 : 6, () => call(`GET cart:${someId()}`)));
}

async function connectionsNobodyUses(): Promise<void> {
  const app = host(31, "report-worker");
  await app.openMany(60);
  for (let opened = 0; opened < 120; opened++) await sleep(1000).then(() => app.open());
}

async function poolKeptAliveByPings(): Promise<void> {
  for (const connection of await host(41, "billing").openMany(12)) {
    await connection.call("PING");
    every(15_000 + someId(), () => connection.call("PING"));
  }
}

async function idleByDesign(): Promise<void> {
  for (const { call } of await host(51, "notifier").openMany(3)) await call("SUBSCRIBE orders");
  for (const { socket } of await host(52, "job-worker").openMany(4)) socket.write("BLPOP jobs 0\r\n");
}

healthyService();
poolThatKeepsNothing();
await Promise.allSettled([connectionsNobodyUses(), poolKeptAliveByPings(), idleByDesign()]);
