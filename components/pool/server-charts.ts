import { metricCharts } from "#components/history/metric-charts.ts";
import type { Metric, Series } from "#lib/model/sample.ts";

/** Those of the Overview's charts whose first line is one of `metrics`, in that order. */
export function serverCharts(series: Series, metrics: readonly Metric[]) {
  const charts = metricCharts(series);
  const lines = series.mean ?? series.max;
  return metrics.flatMap((metric) => charts.find(({ data }) => data.lines[0]?.values === lines[metric]) ?? []);
}
