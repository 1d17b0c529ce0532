import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { formatNumber, formatPercent } from "#lib/model/format.ts";
import { advise } from "#lib/pool/advise.ts";
import type { PoolInputs } from "#lib/pool/inputs.ts";
import recorded from "#tests/corpus/pool-runs.json" with { type: "json" };
import { runRealPool } from "#tests/pool/real-pool.ts";
import { inputsWith } from "#tests/pool/support.ts";
import { startRedis } from "#tests/support/redis.ts";

const FRESH_RUNS = 12;
/** A nearly full pool opens few connections, in clumps: in a shorter run, chance would decide their rate. */
const TIMING = { warmup: 5, seconds: 60 };
const AT_ONCE = 3;
/** Below this a connection rate is a handful of connections, and a percentage says nothing. */
const NO_CHURN_PER_SECOND = 1;

type Measured = { createdPerSecond: number; failedShare: number };

/** Pools that churn, throw and time out in turn. They are drawn at random, so that none can be tuned to. */
function drawInputs(seed: number): PoolInputs[] {
  const generator = xoroshiro128plus(seed);
  generator.jump();
  const between = (low: number, high: number) => uniformInt(generator, low, high);
  return Array.from({ length: FRESH_RUNS }, (_, run) => {
    const [qps, holdMs, burst] = [between(30, 150) * 10, between(5, 40), between(0, 1) ? between(2, 30) : 1];
    const tight = Math.ceil((qps * holdMs) / 1000 + burst / 2);
    const maxIdle = between(1, 12);
    const pools = [
      { maxTotal: 150, maxIdle, maxWaitMs: 2000 },
      { maxTotal: tight, maxIdle: Math.min(maxIdle, tight), blockWhenExhausted: false },
      { maxTotal: tight, maxIdle: Math.min(maxIdle, tight), maxWaitMs: between(5, 40) },
    ];
    return inputsWith({ qps, holdMs, burst, hold: between(0, 2) ? "exponential" : "fixed", ...pools[run % 3] });
  });
}

function compare(source: string, inputs: PoolInputs, real: Measured) {
  const { createdPerSecond = Number.NaN, failedShare = Number.NaN } = advise(inputs).predicted ?? {};
  const quiet = Math.max(createdPerSecond, real.createdPerSecond) < NO_CHURN_PER_SECOND;
  const rateError = quiet ? 0 : createdPerSecond / real.createdPerSecond - 1;
  const { qps, burst, holdMs, hold, maxTotal, maxIdle, maxWaitMs, blockWhenExhausted } = inputs;
  const cells = [
    source,
    `${formatNumber(qps)}/s, ${burst > 1 ? `bursts of ${burst}, ` : ""}${holdMs} ms${hold === "fixed" ? " fixed" : ""}`,
    `${maxTotal}, ${maxIdle}, ${blockWhenExhausted ? `${formatNumber(maxWaitMs)} ms` : "throws"}`,
    `${formatNumber(real.createdPerSecond)} / ${formatNumber(createdPerSecond)}`,
    quiet ? "" : formatPercent(rateError),
    `${formatPercent(real.failedShare)} / ${formatPercent(failedShare)}`,
  ];
  console.log(`| ${cells.join(" | ")} |`);
  return { rateError: Math.abs(rateError), failureError: Math.abs(failedShare - real.failedShare) };
}

/** Prints the table in docs/pool.md, and gives each run's errors. */
export async function measureAccuracy(seed: number) {
  const errors = recorded.map(({ workload, settings, measured }) =>
    compare("Recorded", inputsWith({ ...workload, ...settings }), measured),
  );
  await using redis = await startRedis();
  const fresh = drawInputs(seed);
  for (let first = 0; first < fresh.length; first += AT_ONCE) {
    const runs = fresh.slice(first, first + AT_ONCE).map(async (inputs, run) => {
      const real = await runRealPool(redis.port, inputs, { ...TIMING, seed: seed + first + run });
      // As with the recorded runs, the simulator is given the load that the run really had.
      const qps = Math.round((real.served + real.failed) / real.seconds);
      return { inputs: { ...inputs, qps, holdMs: Number(real.meanHoldMs.toPrecision(3)) }, real };
    });
    for (const { inputs, real } of await Promise.all(runs)) errors.push(compare("Fresh", inputs, real));
  }
  return errors;
}
