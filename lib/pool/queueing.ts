import { clamp } from "#lib/model/math.ts";

const RESCALE_ABOVE = 1e200;

/**
 * The share of requests that wait, for pools of 1, 2, 3… connections: the M^X/M/c queue, which is Erlang C when
 * `burst` is 1. The relative odds of n connections being busy do not depend on the pool's size while n fits in it,
 * so one pass serves every size.
 */
function* waitingShares(meanInUse: number, burst: number): Generator<{ size: number; share: number }, never> {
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

/** Below this a share is rounding error. */
const NEGLIGIBLE = 1e-9;

function firstWhere(meanInUse: number, burst: number, test: (size: number, share: number) => boolean) {
  const shares = waitingShares(meanInUse, burst);
  for (;;) {
    const { size, share } = shares.next().value;
    if (share < NEGLIGIBLE) return { size, share: 0 };
    if (test(size, share)) return { size, share };
  }
}

/** The share of requests that find all of `poolSize` connections in use. */
export const waitingShare = (meanInUse: number, burst: number, poolSize: number) =>
  firstWhere(meanInUse, burst, (size) => size >= poolSize).share;

/** The smallest pool in which at most `goal` of the requests wait. */
export const sizeForWaitingShare = (meanInUse: number, burst: number, goal: number) =>
  firstWhere(meanInUse, burst, (_, share) => share <= goal).size;
