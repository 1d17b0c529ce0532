import { maxBy, mean, median } from "#lib/model/math.ts";
import type { Metric, Sample } from "#lib/model/sample.ts";
import type { TimeRange } from "#lib/model/time.ts";

/** How far above the usual level a metric must be to spike: both this many times, and by this much. */
const SPIKES = { cpuShare: { times: 1.5, by: 0.04 }, roundTripMs: { times: 10, by: 50 } };

/** A dip of fewer samples than this does not end a spike. */
const DIP = 3;

export type Contrast = { during: Sample[]; usual: Sample[]; spiked: (keyof typeof SPIKES)[] };

const valuesOf = (samples: Sample[], metric: Metric) => samples.flatMap((sample) => sample[metric] ?? []);

/** NaN where no sample has the metric. */
export const levelOf = (samples: Sample[], metric: Metric) => mean(valuesOf(samples, metric));
export const peakOf = (samples: Sample[], metric: Metric) => Math.max(...valuesOf(samples, metric), 0);

/** The level that the quieter half of the samples has. */
function quietLevel(samples: Sample[], metric: Metric): number {
  const values = valuesOf(samples, metric).sort((a, b) => a - b);
  return median(values.slice(0, Math.ceil(values.length / 2)));
}

/** Picks the worst spike within a range, or else the whole range, and the calm samples to compare it with. */
export function findContrast(samples: Sample[], { from, to }: TimeRange): Contrast {
  const metrics = (["cpuShare", "roundTripMs"] as const).map((metric) => {
    const [level, { times, by }] = [quietLevel(samples, metric), SPIKES[metric]];
    return { metric, limit: Math.max(level * times, level + by) };
  });
  const excess = (sample: Sample) =>
    Math.max(...metrics.map(({ metric, limit }) => (sample[metric] ?? 0) / limit || 0));
  const inRange = samples.filter(({ at }) => at >= from && at <= to);
  const isHigh = (sample: Sample) => excess(sample) >= 1;
  const runs: { first: number; last: number; size: number }[] = [];
  for (const [index, sample] of inRange.entries().filter(([, sample]) => isHigh(sample))) {
    const run = runs.at(-1);
    if (run && index - run.last <= DIP) Object.assign(run, { last: index, size: run.size + excess(sample) });
    else runs.push({ first: index, last: index, size: excess(sample) });
  }
  // By height and length together, so that one slow reply does not hide a long rise.
  const worst = maxBy(runs, ({ size }) => size);
  if (!worst) return { during: inRange, usual: samples.filter(({ at }) => at < from), spiked: [] };

  const during = inRange.slice(worst.first, worst.last + 1);
  const inSpike = new Set(during);
  const calm = samples.filter((sample) => !isHigh(sample) && !inSpike.has(sample));
  // What came just before is the fairest comparison. The sample on the spike's edge is part of both.
  const before = calm.filter(({ at }) => at < (during[0]?.at ?? 0)).slice(-31, -1);
  const spiked = metrics.filter(({ metric, limit }) => peakOf(during, metric) >= limit).map(({ metric }) => metric);
  return { during, usual: before.length >= 3 ? before : calm, spiked };
}
