import { byMetric, type Line, METRIC_PRECISION, METRICS, type Sample } from "#lib/model/sample.ts";
import { SECOND } from "#lib/model/time.ts";
import { type Packed, pack, unpack } from "./pack.ts";

/** A column of seconds since the block's start, then one per metric: whole numbers, each as a step from the last. */
type Block = Line[];

function toSteps(values: Line): Line {
  let last = 0;
  return values.map((value) => {
    if (value === null) return null;
    const step = value - last;
    last = value;
    return step;
  });
}

function fromSteps(steps: Line): Line {
  let last = 0;
  return steps.map((step) => {
    if (step === null) return null;
    last += step;
    return last;
  });
}

/** A value that is not zero never rounds to zero: one refused connection must stay visible. */
const toWhole = (value: number | null, precision: number) => value && Math.max(1, Math.round(value * precision));

export function packSamples(startAt: number, samples: Sample[]): Packed {
  const seconds = samples.map(({ at }) => Math.floor((at - startAt) / SECOND));
  const columns = METRICS.map((metric) => samples.map((sample) => toWhole(sample[metric], METRIC_PRECISION[metric])));
  return pack([seconds, ...columns].map(toSteps) satisfies Block);
}

const PRECISIONS = Object.values(METRIC_PRECISION);

/** Tells of each sample in a block without making an object of it, since a chart may read thousands. */
export function visitSamples(
  startAt: number,
  packed: Uint8Array,
  visit: (at: number, valueAt: (position: number) => number | null) => void,
): void {
  const [seconds = [], ...columns] = unpack<Block>(packed).map(fromSteps);
  for (const [row, second] of seconds.entries()) {
    visit(startAt + (second ?? 0) * SECOND, (position) => {
      const whole = columns[position]?.[row] ?? null;
      return whole && whole / (PRECISIONS[position] as number);
    });
  }
}

export function unpackSamples(startAt: number, packed: Uint8Array): Sample[] {
  const samples: Sample[] = [];
  visitSamples(startAt, packed, (at, valueAt) => {
    samples.push(
      Object.assign(
        byMetric((_, position) => valueAt(position)),
        { at },
      ),
    );
  });
  return samples;
}
