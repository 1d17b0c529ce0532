import type { ChartData } from "#components/charts/chart-data.ts";
import { OTHER_HOSTS } from "#lib/connections/churn.ts";
import { tracedPoints } from "#lib/connections/churn-over-time.ts";
import type { ChurnWindow } from "#lib/model/churn.ts";
import { formatCompact, formatNumber } from "#lib/model/format.ts";
import { sumOf } from "#lib/model/math.ts";
import type { Series } from "#lib/model/sample.ts";

/** The last colour is grey, for the rest. */
const COLOURS = [2, 3, 4, 1, 5];
const REST = { name: "Other, or not traced", colour: 6 };

/** The server's own count of new connections, shared out as the nearest trace found them. */
export function churnChart(series: Series, windows: ChurnWindow[]): ChartData {
  const { from, stepMs } = series;
  const points = tracedPoints(series, windows).map(({ rate, trace }) => ({ rate, shares: new Map(trace?.shares) }));
  const names = [...new Set(windows.flatMap(({ shares }) => shares.map(([name]) => name)))].filter(
    (name) => name !== OTHER_HOSTS,
  );
  const totals = names.map((name) => ({
    name,
    total: sumOf(points, ({ rate, shares }) => (rate ?? 0) * (shares.get(name) ?? 0)),
  }));
  const shown = totals
    .sort((a, b) => b.total - a.total)
    .slice(0, COLOURS.length)
    .filter(({ total }) => total > sumOf(totals, (other) => other.total) / 100)
    .map(({ name }) => name);
  const valuesOf = (shareOf: (shares: Map<string, number>) => number) =>
    points.map(({ rate, shares }) => rate && rate * shareOf(shares));
  const lines = shown.map((name, rank) => ({
    name,
    colour: COLOURS[rank] ?? REST.colour,
    values: valuesOf((shares) => shares.get(name) ?? 0),
  }));
  const rest = valuesOf((shares) =>
    Math.max(0, Math.round(100 * (1 - sumOf(shown, (name) => shares.get(name) ?? 0))) / 100),
  );
  return {
    from,
    stepMs,
    stacked: true,
    format: formatNumber,
    formatTick: formatCompact,
    lines: [...lines, { ...REST, values: rest }],
  };
}
