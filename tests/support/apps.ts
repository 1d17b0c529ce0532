import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";

/** Starts a program from tests/tools. `report` resolves, when it ends by itself, to what it truly did. */
function startTool(name, options) {
  const args = Object.entries(options).flatMap(([option, value]) => [`--${option}`, String(value)]);
  const running = promisify(execFile)(join(import.meta.dirname, "../tools", name), args);
  const report = running.then(({ stdout }) => JSON.parse(stdout));
  const ended = report.catch(() => {});
  async function stop() {
    running.child.kill();
    await ended;
  }
  return { report, stop, [Symbol.asyncDispose]: stop };
}

/** An application host on a real commons-pool2 pool. The options are listed in tests/tools/pool-app. */
export const startPoolApp = (options) => startTool("pool-app", options);

export const startNoPoolApp = (options) => startTool("no-pool-app", options);

/** The founding incident: maxTotal was raised and maxIdle was not. */
export const CHURNING_POOL = { "max-total": 150, "max-idle": 8, qps: 2000, burst: 50, "hold-ms": 5 };
