import { scaleLinear } from "d3-scale";
import type { Line } from "#lib/model/sample.ts";

export type ChartLine = {
  name: string;
  /** One of the theme's six series colours. */
  colour: number;
  values: Line;
  /** Where a point stands for many samples, `values` has their mean and this their highest. */
  peaks?: Line | undefined;
  /** A ceiling: dashed, and left off the scale while it is far above everything else. */
  isLimit?: boolean;
};

/** Point `i` of every line starts at `from + i * stepMs`. Null is a gap. */
export type ChartData = {
  from: number;
  stepMs: number;
  lines: ChartLine[];
  stacked?: boolean;
  format(value: number): string;
  formatTick?(value: number): string;
  /** Ticks are round in powers of this. */
  base?: 1000 | 1024;
  /** The scale reaches at least this, so that noise on a quiet server does not fill the chart. */
  least?: number;
};

export const colourOf = (series: number) => `var(--color-series-${series})`;

const LIMIT_IN_VIEW = 4;

const highest = (values: Line) => values.reduce<number>((most, value) => Math.max(most, value ?? 0), 0);

export function valueTicks({ lines, stacked, base, least = 4 }: ChartData): number[] {
  const { data = [], limits = [] } = Object.groupBy(lines, ({ isLimit }) => (isLimit ? "limits" : "data"));
  const totals = stacked
    ? data[0]?.values.map((_, at) => data.reduce((sum, { values }) => sum + (values[at] ?? 0), 0))
    : [];
  const peak = Math.max(highest(totals ?? []), ...data.map(({ values, peaks }) => highest(peaks ?? values)));
  const ceilings = limits.map(({ values }) => highest(values)).filter((limit) => limit <= LIMIT_IN_VIEW * peak);
  const top = Math.max(peak, least, ...ceilings);
  const unit = base === 1024 ? 1024 ** Math.floor(Math.log2(top) / 10) : 1;
  return scaleLinear([0, top / unit], [0, 1])
    .nice(3)
    .ticks(3)
    .map((tick) => tick * unit);
}
