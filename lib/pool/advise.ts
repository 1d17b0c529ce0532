import { type Calculation, calculate } from "./calculate.ts";
import { hasPool, POOL_CLIENTS } from "./clients.ts";
import { exportSnippets, type Snippet } from "./export.ts";
import type { PoolInputs } from "./inputs.ts";
import { compare, THOROUGH } from "./lab.ts";
import { type Recommendation, recommend } from "./recommend.ts";
import { finish, type Outcome } from "./sim/simulate.ts";

type Simulated = { predicted: Outcome; recommended: Recommendation & { predicted: Outcome; snippets: Snippet[] } };

/** A client without a pool has nothing to simulate. */
export type Advice = Calculation & (Simulated | { predicted: null; recommended: null });

/** All that the lab says about some inputs, worked out in one go. */
export function advise(inputs: PoolInputs): Advice {
  const calculation = calculate(inputs);
  if (!hasPool(inputs.client)) return { ...calculation, predicted: null, recommended: null };
  const client = POOL_CLIENTS[inputs.client];
  const recommendation = finish(recommend(inputs, client));
  const { current, recommended } = finish(compare(inputs, client, recommendation, THOROUGH));
  const snippets = exportSnippets(inputs.client, recommendation.settings);
  return {
    ...calculation,
    predicted: current.outcome,
    recommended: { ...recommendation, predicted: recommended.outcome, snippets },
  };
}
