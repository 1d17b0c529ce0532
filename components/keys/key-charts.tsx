import { useMemo } from "react";
import type { ChartData, ChartLine } from "#components/charts/chart-data.ts";
import { TimeCharts } from "#components/charts/time-chart.tsx";
import { formatBytes, formatCompact, formatNumber } from "#lib/model/format.ts";
import { type KeyHistory, type KeyWatch, MEASURES, type Measure } from "#lib/model/key-watch.ts";

const SCALES = {
  length: { title: "Length", format: formatNumber, formatTick: formatCompact },
  bytes: { title: "Memory", format: formatBytes, base: 1024, least: 1024 },
} as const;

/** The fourth of the theme's colours is the threshold's. */
const COLOURS = [1, 2, 3, 5, 6];
const colourOfKey = (index: number) => COLOURS[index % COLOURS.length] as number;

type Props = { history: KeyHistory; watch?: Pick<KeyWatch, "measure" | "threshold"> };

function chartOf({ history: { from, stepMs, keys }, watch }: Props, measure: Measure): ChartData {
  const lines: ChartLine[] = keys.map((each, index) => ({
    name: each.key,
    colour: colourOfKey(index),
    values: each[measure],
  }));
  if (watch?.measure === measure && lines[0]) {
    lines.push({ name: "Threshold", colour: 4, values: lines[0].values.map(() => watch.threshold), isLimit: true });
  }
  return { ...SCALES[measure], from, stepMs, lines };
}

/** Length and memory, side by side. They belong inside a Timeline. */
export function KeyCharts({ history, watch }: Props) {
  const charts = useMemo(
    () => MEASURES.map((measure) => ({ title: SCALES[measure].title, data: chartOf({ history, watch }, measure) })),
    [history, watch],
  );
  return <TimeCharts charts={charts} />;
}
