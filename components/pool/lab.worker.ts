import { hasPool, POOL_CLIENTS, type PoolClient } from "#lib/pool/clients.ts";
import type { PoolInputs } from "#lib/pool/inputs.ts";
import { type CurvePoint, churnCurve, compare, PREVIEW, THOROUGH } from "#lib/pool/lab.ts";
import { recommend } from "#lib/pool/recommend.ts";
import { SETTING_NAMES } from "#lib/pool/settings.ts";
import type { Task } from "#lib/pool/sim/simulate.ts";
import type { Preview, Simulation } from "./use-simulation.ts";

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

/** Keeps a task's last result for as long as the inputs differ only in what it does not read. */
function remembering<T>(ignored: string[], task: (inputs: PoolInputs, client: PoolClient) => Task<T>) {
  let last: { key: string; result: T } | undefined;
  return function* (inputs: PoolInputs, client: PoolClient): Task<T> {
    const key = JSON.stringify(inputs, (name, value) => (ignored.includes(name) ? undefined : value));
    if (last?.key !== key) last = { key, result: yield* task(inputs, client) };
    return last.result;
  };
}

const recommendationFor = remembering(SETTING_NAMES, recommend);
const curveFor = remembering(["maxIdle"], churnCurve);
let curveSent: CurvePoint[] | undefined;

function* preview(inputs: Simulation["inputs"], client: PoolClient): Task<Preview> {
  const recommendation = yield* recommendationFor(inputs, client);
  return { inputs, recommendation, preview: yield* compare(inputs, client, recommendation, PREVIEW) };
}

async function simulateAll(inputs: PoolInputs) {
  // Messages that are already queued replace this one first.
  await pause(0);
  if (inputs !== latest || !hasPool(inputs.client)) return;
  const client = POOL_CLIENTS[inputs.client];
  const first = await work(inputs, preview({ ...inputs, client: inputs.client }, client), PREVIEW_GRACE_MS);
  if (!first) return;
  postMessage(first);

  const curve = await work(inputs, curveFor(inputs, client), 0);
  if (curve && curve !== curveSent) postMessage({ curve });
  curveSent = curve ?? curveSent;

  await pause(REST_MS);
  const task = compare(inputs, client, first.recommendation, THOROUGH);
  const thorough = inputs === latest && (await work(inputs, task, SLICE_MS));
  if (thorough) postMessage({ thorough });
}

addEventListener("message", ({ data }: MessageEvent<PoolInputs>) => {
  latest = data;
  simulateAll(data).catch(reportError);
});
