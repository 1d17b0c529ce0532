import { monitorEventLoopDelay } from "node:perf_hooks";
import { found } from "#lib/model/errors.ts";
import { MINUTE } from "#lib/model/time.ts";
import { tryAbilities } from "#lib/sampler/abilities.ts";
import type { Recorder } from "./recorder.ts";

const RESOLUTION_MS = 100;

/** The collector thread's side of the status page. */
export function healthCalls(recorderOf: (nodeId: number) => Recorder | undefined) {
  const delays = monitorEventLoopDelay({ resolution: RESOLUTION_MS });
  delays.enable();
  let minuteBefore = 0;
  setInterval(() => {
    minuteBefore = delays.max;
    delays.reset();
  }, MINUTE).unref();

  return {
    health: (nodeIds: number[]) => ({
      delayMs: Math.max(0, Math.max(minuteBefore, delays.max) / 1e6 - RESOLUTION_MS),
      healths: nodeIds.map((nodeId) => recorderOf(nodeId)?.watch.health),
    }),
    abilities: (nodeId: number) =>
      tryAbilities(found(recorderOf(nodeId)?.watch.sampler.session, "connection").connection),
  };
}
