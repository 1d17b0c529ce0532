import { clamp } from "#lib/model/math.ts";
import { meanInUse, peakRate } from "./formula.ts";
import type { PoolInputs } from "./inputs.ts";

/** What is asked of one pool: bursts that arrive at random. */
export type Demand = Pick<PoolInputs, "burst" | "hold"> & { meanInUse: number };

export const peakDemand = (inputs: PoolInputs): Demand => ({
  meanInUse: meanInUse(peakRate(inputs), inputs.holdMs),
  burst: inputs.burst,
  hold: inputs.hold,
});

type Shares = Generator<{ size: number; share: number }, never>;

const RESCALE_ABOVE = 1e200;

/**
 * The share of requests that wait, for pools of 1, 2, 3… connections: the M^X/M/c queue, which is Erlang C when
 * `burst` is 1. The relative odds of n connections being busy do not depend on the pool's size while n fits in it,
 * so one pass serves every size.
 */
function* sharesForRandomHolds(meanInUse: number, burst: number): Shares {
  // The odds of the last `burst` states, from any of which one burst passes the next.
  let recent = new Float64Array(burst).fill(1, 0, 1);
  let [recentSum, total, spare, busy] = [1, 1, 0, 0];
  for (let size = 1; ; size++) {
    const odds = (meanInUse * recentSum) / (burst * size);
    spare += total;
    total += odds;
    busy += size * odds;
    recentSum = Math.max(0, recentSum - (recent[size % burst] ?? 0)) + odds;
    recent[size % burst] = odds;
    yield { size, share: clamp(1 - ((size - meanInUse) / meanInUse) * (busy / spare), 0, 1) };
    if (total > RESCALE_ABOVE) {
      recent = recent.map((value) => value / RESCALE_ABOVE);
      recentSum /= RESCALE_ABOVE;
      total /= RESCALE_ABOVE;
      spare /= RESCALE_ABOVE;
      busy /= RESCALE_ABOVE;
    }
  }
}

/**
 * With equal holds a burst borrows and returns as one, so the pool is a smaller queue of whole bursts. Sizes in
 * between are interpolated.
 */
function* sharesForFixedHolds(meanInUse: number, burst: number): Shares {
  const wholeBursts = sharesForRandomHolds(meanInUse / burst, 1);
  for (let size = 1, before = 1; ; ) {
    const after = wholeBursts.next().value.share;
    for (let part = 1; part <= burst; part++, size++) {
      yield { size, share: size <= meanInUse ? 1 : before + ((after - before) * part) / burst };
    }
    before = after;
  }
}

/** Below this a share is rounding error. */
const NEGLIGIBLE = 1e-9;

function firstWhere({ meanInUse, burst, hold }: Demand, test: (size: number, share: number) => boolean) {
  const shares = (hold === "fixed" ? sharesForFixedHolds : sharesForRandomHolds)(meanInUse, burst);
  for (;;) {
    const { size, share } = shares.next().value;
    if (share < NEGLIGIBLE) return { size, share: 0 };
    if (test(size, share)) return { size, share };
  }
}

/** The share of requests that find all of `poolSize` connections in use. */
export const waitingShare = (demand: Demand, poolSize: number) => firstWhere(demand, (size) => size >= poolSize).share;

/** The smallest pool in which at most `goal` of the requests wait. */
export const sizeForWaitingShare = (demand: Demand, goal: number) =>
  firstWhere(demand, (_, share) => share <= goal).size;

/** The smallest pool that meets the user's goal for waits. */
export const sizeNeeded = (inputs: PoolInputs) =>
  sizeForWaitingShare(peakDemand(inputs), inputs.goalWaitingPercent / 100);
