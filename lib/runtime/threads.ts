import { setFlagsFromString } from "node:v8";
import { MessageChannel, type MessagePort, Worker } from "node:worker_threads";
import type { Settings } from "#lib/model/settings.ts";
import type { Collector } from "./collector-thread.ts";
import { log } from "./log.ts";
import { connect } from "./rpc.ts";
import type { Writer } from "./writer-thread.ts";

function startThread<Api extends object>(name: string, workerData: object, port: MessagePort) {
  // The build puts every entry point and chunk side by side in dist/.
  const worker = new Worker(new URL(`./${name}-thread.js`, import.meta.url), {
    name,
    workerData,
    transferList: [port],
    // On a large machine V8 would let each thread pile up well over 100 MB of young garbage.
    resourceLimits: { maxYoungGenerationSizeMb: 12 },
  });
  worker.on("error", (error) => {
    // A dashboard that looks alive but records nothing is worse than one that its supervisor restarts.
    log.fatal(error, `The ${name} thread failed.`);
    process.exit(1);
  });
  return connect<Api>(worker);
}

export type Threads = ReturnType<typeof startThreads>;

export function startThreads(databaseFile: string, settings: Settings) {
  // With memory to spare V8 lets each heap grow to four times what is live, which on a large fleet is 200 MB of garbage.
  setFlagsFromString("--heap-growing-percent=25");
  const { port1, port2 } = new MessageChannel();
  return {
    writer: startThread<Writer>("writer", { databaseFile, collectorPort: port1 }, port1),
    collector: startThread<Collector>("collector", { settings, writerPort: port2 }, port2),
  };
}
