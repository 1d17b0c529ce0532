import { uniformFloat32 } from "pure-rand/distribution/uniformFloat32";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { SECOND } from "#lib/model/time.ts";
import { peakRate, ratePerProcess } from "#lib/pool/formula.ts";
import type { PoolInputs } from "#lib/pool/inputs.ts";
import { Clock } from "./clock.ts";
import type { Pool, PoolSetup } from "./pool.ts";
import { startPool } from "./upkeep.ts";

/** Uniform numbers in [0, 1). Streams of one seed do not overlap. */
function randomStream(seed: number, stream: number): () => number {
  const generator = xoroshiro128plus(seed);
  for (let jumps = 0; jumps <= stream; jumps++) generator.jump();
  return () => uniformFloat32(generator);
}

const exponential = (random: () => number) => -Math.log(1 - random());

/** Starts a pool under the inputs' workload. `onChange` hears of each burst and each connection handed out. */
export function startTraffic(
  inputs: PoolInputs,
  setup: PoolSetup,
  { eventAt, seed, onChange }: { eventAt: number; seed: number; onChange: () => void },
): Pool {
  const { scenario, burst, holdMs, hold } = inputs;
  const clock = new Clock();
  // Arrivals have their own stream, so that two pools meet the same requests.
  const [arrivals, holds] = [randomStream(seed, 0), randomStream(seed, 1)];
  const eventEnd = eventAt + inputs.eventMs;

  const pool: Pool = startPool(setup, clock, (connection) => {
    onChange();
    const { now } = clock;
    if (scenario === "leak" && now >= eventAt && holds() * 100 < inputs.leakPercent) return;
    const heldMs = hold === "fixed" ? holdMs : holdMs * exponential(holds);
    const stalled = scenario === "stall" && now < eventEnd && now + heldMs > eventAt;
    clock.after(heldMs + (stalled ? eventEnd - Math.max(now, eventAt) : 0), () => pool.giveBack(connection));
  });

  function arriveBetween(from: number, to: number, qps: number) {
    const gap = () => (exponential(arrivals) * burst * SECOND) / qps;
    function arrive() {
      if (clock.now >= to) return;
      for (let i = 0; i < burst; i++) pool.borrow();
      onChange();
      clock.after(gap(), arrive);
    }
    clock.after(from + gap(), arrive);
  }
  arriveBetween(0, Number.POSITIVE_INFINITY, ratePerProcess(inputs));
  // Two random streams of arrivals add up to one at the sum of their rates.
  if (scenario === "spike") arriveBetween(eventAt, eventEnd, peakRate(inputs) - ratePerProcess(inputs));
  return pool;
}
