import { startPoolApp } from "#tests/support/apps.ts";

/** Runs the lab's inputs on a real commons-pool2 pool, and gives what it did. */
export async function runRealPool(port, inputs, options) {
  await using app = startPoolApp({
    port,
    qps: inputs.qps,
    burst: inputs.burst,
    "hold-ms": inputs.holdMs,
    hold: inputs.hold,
    "max-total": inputs.maxTotal,
    "max-idle": inputs.maxIdle,
    "min-idle": inputs.minIdle,
    block: Number(inputs.blockWhenExhausted),
    "max-wait-ms": inputs.maxWaitMs,
    "evict-idle-ms": inputs.minEvictableIdleMs,
    "evict-every-ms": inputs.evictionIntervalMs,
    ...options,
  });
  const report = await app.report;
  return { ...report, failedShare: report.failed / (report.served + report.failed) };
}
