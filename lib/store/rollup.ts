import { METRICS, type Sample } from "#lib/model/sample.ts";

/** Each is built from the one before it, and the first from samples. */
export const ROLLUP_SECONDS = [60, 600, 3600] as const;

const WIDTH = 1 + 3 * METRICS.length;

/** The minimum, mean and maximum of each metric over some samples. */
export class Rollup {
  #samples = 0;
  /** Per metric: weight, minimum, weighted sum, maximum. */
  readonly #totals = new Array<number>(4 * METRICS.length).fill(0);

  #add(position: number, weight: number, min: number, mean: number, max: number): void {
    const totals = this.#totals;
    const at = 4 * position;
    const weightSoFar = totals[at] as number;
    totals[at] = weightSoFar + weight;
    totals[at + 1] = weightSoFar === 0 ? min : Math.min(totals[at + 1] as number, min);
    totals[at + 2] = (totals[at + 2] as number) + mean * weight;
    totals[at + 3] = Math.max(totals[at + 3] as number, max);
  }

  addSample(sample: Sample): void {
    this.#samples++;
    METRICS.forEach((metric, position) => {
      const value = sample[metric];
      if (value !== null) this.#add(position, 1, value, value, value);
    });
  }

  /** A rollup stored before a metric was added is shorter, and has nothing to say on it. */
  addStored(bytes: Uint8Array): void {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    const float = (index: number) => view.getFloat32(4 * index, true);
    const samples = float(0);
    this.#samples += samples;
    for (let position = 0, index = 1; 4 * index < view.byteLength; position++, index += 3) {
      if (!Number.isNaN(float(index))) this.#add(position, samples, float(index), float(index + 1), float(index + 2));
    }
  }

  /** Null where no sample had the metric at `position`. */
  statistic(position: number, kind: "min" | "mean" | "max"): number | null {
    const weight = this.#totals[4 * position];
    if (!weight) return null;
    if (kind === "mean") return (this.#totals[4 * position + 2] as number) / weight;
    return this.#totals[4 * position + (kind === "min" ? 1 : 3)] as number;
  }

  toBytes(): Uint8Array<ArrayBuffer> {
    const view = new DataView(new ArrayBuffer(4 * WIDTH));
    const statistics = METRICS.flatMap((_, position) =>
      (["min", "mean", "max"] as const).map((kind) => this.statistic(position, kind) ?? Number.NaN),
    );
    for (const [index, value] of [this.#samples, ...statistics].entries()) view.setFloat32(4 * index, value, true);
    return new Uint8Array(view.buffer);
  }
}
