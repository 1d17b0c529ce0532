import { type Line, METRICS, type Sample } from "#lib/model/sample.ts";

/** Each is built from the one before it, and the first from samples. */
export const ROLLUP_SECONDS = [60, 600, 3600] as const;

const STATISTICS = ["min", "mean", "max"] as const;
export type Statistic = (typeof STATISTICS)[number];

/** The minimum, mean and maximum of each metric, at each of a row of points. */
export class Rollups {
  readonly #samples: Float64Array;
  /** By metric, then point: weight, minimum, weighted sum, maximum. */
  readonly #totals: Float64Array;

  constructor(points: number) {
    this.#samples = new Float64Array(points);
    this.#totals = new Float64Array(4 * METRICS.length * points);
  }

  #add(point: number, position: number, weight: number, min: number, mean: number, max: number): void {
    const totals = this.#totals;
    const at = 4 * (position * this.#samples.length + point);
    const weightSoFar = totals[at] as number;
    totals[at] = weightSoFar + weight;
    totals[at + 1] = weightSoFar === 0 ? min : Math.min(totals[at + 1] as number, min);
    totals[at + 2] = (totals[at + 2] as number) + mean * weight;
    totals[at + 3] = Math.max(totals[at + 3] as number, max);
  }

  /** `valueAt` gives a sample's value for the metric at a position. */
  addValues(point: number, valueAt: (position: number) => number | null): void {
    (this.#samples[point] as number)++;
    for (let position = 0; position < METRICS.length; position++) {
      const value = valueAt(position);
      if (value !== null) this.#add(point, position, 1, value, value, value);
    }
  }

  addSample(point: number, sample: Sample): void {
    this.addValues(point, (position) => sample[METRICS[position] as keyof Sample]);
  }

  /** A rollup stored before a metric was added is shorter, and has nothing to say on it. */
  addStored(point: number, bytes: Uint8Array): void {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    const samples = view.getFloat32(0, true);
    (this.#samples[point] as number) += samples;
    for (let position = 0, at = 4; at < bytes.length; position++, at += 12) {
      const min = view.getFloat32(at, true);
      if (Number.isNaN(min)) continue;
      this.#add(point, position, samples, min, view.getFloat32(at + 4, true), view.getFloat32(at + 8, true));
    }
  }

  /** Null where no sample had the metric at `position`. */
  line(position: number, kind: Statistic, round = (value: number) => value): Line {
    const [totals, points, offset] = [this.#totals, this.#samples.length, 1 + STATISTICS.indexOf(kind)];
    const line: Line = [];
    for (let at = 4 * position * points; line.length < points; at += 4) {
      const weight = totals[at] as number;
      line.push(weight === 0 ? null : round((totals[at + offset] as number) / (kind === "mean" ? weight : 1)));
    }
    return line;
  }

  /** The first point, as it is stored. */
  toBytes(): Uint8Array<ArrayBuffer> {
    const statistics = METRICS.flatMap((_, position) =>
      STATISTICS.map((kind) => this.line(position, kind)[0] ?? Number.NaN),
    );
    const view = new DataView(new ArrayBuffer(4 * (1 + statistics.length)));
    for (const [index, value] of [this.#samples[0] ?? 0, ...statistics].entries())
      view.setFloat32(4 * index, value, true);
    return new Uint8Array(view.buffer);
  }
}
