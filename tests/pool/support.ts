import { POOL_CLIENTS } from "#lib/pool/clients.ts";
import { readInputs } from "#lib/pool/inputs.ts";
import { recommend } from "#lib/pool/recommend.ts";
import { planRun, setupOf } from "#lib/pool/sim/plan.ts";
import { finish, simulate } from "#lib/pool/sim/simulate.ts";

export function inputsWith(changes) {
  const { inputs, errors } = readInputs(changes);
  if (!inputs) throw new Error(JSON.stringify(errors));
  return inputs;
}

export function runWith(changes, { requests = 100_000, seed = 1 } = {}) {
  const inputs = inputsWith(changes);
  const setup = setupOf(inputs, POOL_CLIENTS[inputs.client], inputs);
  return finish(simulate(inputs, setup, planRun(inputs, [setup], { requests, longestMs: 3_600_000 }), seed));
}

export function recommendFor(changes) {
  const inputs = inputsWith(changes);
  return finish(recommend(inputs, POOL_CLIENTS[inputs.client]));
}
