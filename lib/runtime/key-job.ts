import { Worker } from "node:worker_threads";
import { UserError } from "#lib/model/errors.ts";
import type { KeyJob } from "./key-job-thread.ts";
import { log } from "./log.ts";
import { connect } from "./rpc.ts";

export type RunningJob = ReturnType<typeof startKeyJob>;

/** Unlike the collector's, this thread's failure ends only its own job. */
export function startKeyJob() {
  const worker = new Worker(new URL("./key-job-thread.js", import.meta.url), { name: "key-job" });
  const calls = connect<KeyJob>(worker);
  worker.on("error", (error) => log.error(error, "A scan or a dump failed."));
  worker.on("exit", () => calls.$close(new UserError("conflict", "The job has ended.")));
  return { calls, stop: () => void worker.terminate() };
}
