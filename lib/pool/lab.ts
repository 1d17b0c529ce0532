import { HOUR, MINUTE } from "#lib/model/time.ts";
import type { PoolClient } from "./clients.ts";
import type { PoolInputs } from "./inputs.ts";
import { peakDemand, sizeForWaitingShare } from "./queueing.ts";
import type { Recommendation } from "./recommend.ts";
import { limitOf } from "./settings.ts";
import { type Effort, planRun, setupOf } from "./sim/plan.ts";
import { type Run, simulate, type Task } from "./sim/simulate.ts";

/** Quick enough to follow a slider. */
export const PREVIEW: Effort = { requests: 18_000, longestMs: 10 * MINUTE };
/** Long enough for figures that hold still. */
export const THOROUGH: Effort = { requests: 1_000_000, longestMs: 6 * HOUR };
const CURVE_POINT: Effort = { requests: 8000, longestMs: HOUR };
const CURVE_STEPS = 10;

export type Comparison = { current: Run; recommended: Run; seconds: number };

/** Runs the current and the recommended settings on the same requests. */
export function* compare(
  inputs: PoolInputs,
  client: PoolClient,
  { settings }: Recommendation,
  effort: Effort,
): Task<Comparison> {
  const [current, recommended] = [setupOf(inputs, client, inputs), setupOf(inputs, client, settings)];
  const plan = planRun(inputs, [current, recommended], effort);
  return {
    current: yield* simulate(inputs, current, plan),
    recommended: yield* simulate(inputs, recommended, plan),
    seconds: plan.measuredMs / 1000,
  };
}

export type CurvePoint = { maxIdle: number; createdPerSecond: number };

/** Churn against maxIdle, with the other settings as they are. Points crowd at the steep, low end. */
export function* churnCurve(inputs: PoolInputs, client: PoolClient): Task<CurvePoint[]> {
  if (!client.options.maxIdle) return [];
  const steady = { ...inputs, scenario: "steady" as const };
  const widest = Math.min(limitOf(inputs.maxTotal), sizeForWaitingShare(peakDemand(steady), 0.001));
  const sizes = Array.from({ length: CURVE_STEPS + 1 }, (_, step) => Math.ceil(widest * (step / CURVE_STEPS) ** 2));
  const points: CurvePoint[] = [];
  for (const maxIdle of new Set(sizes)) {
    const setup = setupOf(steady, client, { ...inputs, maxIdle });
    const { outcome } = yield* simulate(steady, setup, planRun(steady, [setup], CURVE_POINT));
    points.push({ maxIdle, createdPerSecond: outcome.createdPerSecond });
  }
  return points;
}
