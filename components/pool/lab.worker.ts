import { hasPool, POOL_CLIENTS } from "#lib/pool/clients.ts";
import type { PoolInputs } from "#lib/pool/inputs.ts";
import { churnCurve, compare, PREVIEW, THOROUGH } from "#lib/pool/lab.ts";
import { recommend } from "#lib/pool/recommend.ts";
import type { Task } from "#lib/pool/sim/simulate.ts";
import type { Simulation } from "./use-simulation.ts";

/** How long to work before looking for newer inputs. */
const SLICE_MS = 10;
/** A preview gets this long even when it is out of date, or a moving slider would never see one finish. */
const PREVIEW_GRACE_MS = 80;
/** The long run waits for the slider to rest, and leaves the processor to the page until then. */
const REST_MS = 300;

let latest: PoolInputs | undefined;

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Undefined when newer inputs made the task pointless. */
async function work<T>(inputs: PoolInputs, task: Task<T>, graceMs: number): Promise<T | undefined> {
  for (let pauseAt = performance.now() + graceMs; ; ) {
    const step = task.next();
    if (step.done) return step.value;
    if (performance.now() < pauseAt) continue;
    await pause(0);
    if (inputs !== latest) return undefined;
    pauseAt = performance.now() + SLICE_MS;
  }
}

function* preview(inputs: PoolInputs): Task<Simulation | undefined> {
  if (!hasPool(inputs.client)) return undefined;
  const client = POOL_CLIENTS[inputs.client];
  const recommendation = yield* recommend(inputs, client);
  return {
    inputs: { ...inputs, client: inputs.client },
    recommendation,
    preview: yield* compare(inputs, client, recommendation, PREVIEW),
    curve: client.options.maxIdle ? yield* churnCurve(inputs, client) : [],
  };
}

async function simulateAll(inputs: PoolInputs) {
  // Messages that are already queued replace this one first.
  await pause(0);
  const simulation = inputs === latest && (await work(inputs, preview(inputs), PREVIEW_GRACE_MS));
  if (!simulation) return;
  postMessage(simulation);
  await pause(REST_MS);
  const task = compare(inputs, POOL_CLIENTS[simulation.inputs.client], simulation.recommendation, THOROUGH);
  const thorough = inputs === latest && (await work(inputs, task, SLICE_MS));
  if (thorough) postMessage({ thorough });
}

addEventListener("message", ({ data }: MessageEvent<PoolInputs>) => {
  latest = data;
  simulateAll(data).catch(reportError);
});
