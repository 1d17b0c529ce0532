import { byMetric, type Series } from "#lib/model/sample.ts";
import { floorTo, MINUTE, SECOND, type TimeRange } from "#lib/model/time.ts";
import type { Database } from "./database.ts";
import { readSampleBlocks, readUnsealed } from "./readings.ts";
import { ROLLUP_SECONDS, Rollups, type Statistic } from "./rollup.ts";
import { visitSamples } from "./sample-block.ts";

/** In seconds. No step folds more than ten stored values, so the cost follows the points and not the range. */
const STEPS = [1, 2, 5, 10, 60, 120, 300, 600, 1200, 1800, 3600];

export type Resolution = { maxPoints: number; sampleSeconds: number };

function stepFor({ from, to }: TimeRange, { maxPoints, sampleSeconds }: Resolution): number {
  // Alignment can add a point at each end.
  const least = (to - from) / SECOND / (maxPoints - 2);
  return STEPS.find((step) => step >= least && step % sampleSeconds === 0) ?? Math.ceil(least / 3600) * 3600;
}

/** True where part of the range has outlived its one-second samples. */
async function hasOnlyRollups(db: Database, nodeId: number, { from, to }: TimeRange): Promise<boolean> {
  const first = { orderBy: { at: "asc" }, select: { at: true } } as const;
  const at = { gte: floorTo(from, MINUTE), lte: to };
  const rollup = await db.read.rollup.findFirst({ where: { nodeId, seconds: 60, at }, ...first });
  return rollup !== null && (await db.read.sampleBlock.count({ where: { nodeId, at: rollup.at } })) === 0;
}

/** Float32 and division leave noise in the last digits, which would double the size of the JSON. */
const tidy = (value: number) => (value < 10_000 ? Math.round(value * 1000) / 1000 : Math.round(value));

export async function readSeries(
  db: Database,
  nodeId: number,
  asked: TimeRange,
  resolution: Resolution,
): Promise<Series> {
  let step = stepFor(asked, resolution);
  if (step < 60 && (await hasOnlyRollups(db, nodeId, asked))) step = 60;
  const stepMs = step * SECOND;
  const from = floorTo(asked.from, stepMs);
  const range = { from, to: floorTo(asked.to, stepMs) + stepMs - 1 };

  const points = new Rollups((range.to + 1 - from) / stepMs);
  const pointAt = (at: number) => Math.floor((at - from) / stepMs);

  for (const sample of await readUnsealed(db, nodeId, "sample", range)) points.addSample(pointAt(sample.at), sample);
  const seconds = ROLLUP_SECONDS.findLast((tier) => step % tier === 0);
  if (seconds) {
    const where = { nodeId, seconds, at: { gte: from, lte: range.to } };
    for (const { at, data } of await db.read.rollup.findMany({ where, select: { at: true, data: true } }))
      points.addStored(pointAt(at), data);
  } else {
    for (const block of await readSampleBlocks(db, nodeId, range)) {
      visitSamples(block.at, block.samples, (at, valueAt) => {
        if (at >= from && at <= range.to) points.addValues(pointAt(at), valueAt);
      });
    }
  }

  const lines = (kind: Statistic) => byMetric((_, position) => points.line(position, kind, tidy));
  const spread = step > resolution.sampleSeconds && { mean: lines("mean"), min: lines("min") };
  return { from, to: asked.to, stepMs, max: lines("max"), ...spread };
}
