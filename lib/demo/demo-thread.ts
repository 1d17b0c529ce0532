import { setTimeout as sleep } from "node:timers/promises";
import { workerData } from "node:worker_threads";
import { type AppConnection, AppHost } from "./app-host.ts";
import { growingQueues } from "./demo-keys.ts";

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

/** Its connections are too brief for any client list. */
function noPoolAtAll(): void {
  const app = host(12, "legacy-php");
  every(8, async () => {
    const connection = await app.open();
    await connection.call(`GET page:${someId()}`);
    connection.close();
  });
}

function leak(): void {
  const app = host(32, "export-job");
  let left = 400;
  every(1000, async () => left-- > 0 && (await app.open()).call(`GET export:${someId()}`));
}

async function transactionLeftOpen(): Promise<void> {
  const orders = await host(42, "orders-api").open();
  await orders.call("MULTI");
  await orders.call("INCR stock:1042");
}

/** A whole set read over and over, for 8 seconds of each minute. No call is slow enough for the slow log. */
async function heavyReads(): Promise<void> {
  const { call, socket } = await host(22, "feed-api").open();
  for (let first = 0; first < 20_000; first += 1000) {
    await call(`SADD followers:1042 ${Array.from({ length: 1000 }, (_, index) => `user:${first + index}`).join(" ")}`);
  }
  every(
    20,
    async () =>
      performance.now() % 60_000 > 50_000 &&
      performance.now() % 60_000 < 58_000 &&
      socket.write("SMEMBERS followers:1042\r\n"),
  );
}

async function connectionsNobodyUses(): Promise<void> {
  const app = host(31, "report-worker");
  await app.openMany(120);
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
noPoolAtAll();
leak();
await Promise.allSettled([
  transactionLeftOpen(),
  heavyReads(),
  connectionsNobodyUses(),
  poolKeptAliveByPings(),
  idleByDesign(),
  growingQueues(host(62, "mailer")),
]);
