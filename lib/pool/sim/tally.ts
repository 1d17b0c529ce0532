/** Waits are binned 32 to a doubling, from a microsecond up, so a percentile is within about 1%. */
const BINS_PER_DOUBLING = 32;
const SHORTEST_MS = 0.001;

/** What a pool has done. */
export class Tally {
  created = 0;
  destroyed = 0;
  pings = 0;
  requests = 0;
  /** Requests that found the pool full. */
  exhausted = 0;
  served = 0;
  failed = 0;
  waitedMs = 0;
  readonly #waits = new Uint32Array(64 * BINS_PER_DOUBLING);

  serve(waitMs: number) {
    this.served++;
    if (waitMs < SHORTEST_MS) return;
    this.waitedMs += waitMs;
    const bin = Math.round(Math.log2(waitMs / SHORTEST_MS) * BINS_PER_DOUBLING);
    this.#waits[bin] = (this.#waits[bin] ?? 0) + 1;
  }

  waitPercentile(share: number): number {
    let longer = 0;
    const bin = this.#waits.findLastIndex((count) => {
      longer += count;
      return longer > this.served * (1 - share);
    });
    return bin < 0 ? 0 : SHORTEST_MS * 2 ** (bin / BINS_PER_DOUBLING);
  }
}
