import { useMemo } from "react";
import type { ChartData } from "#components/charts/chart-data.ts";
import { TimeCharts } from "#components/charts/time-chart.tsx";
import { Timeline } from "#components/charts/timeline.tsx";
import { formatCompact, formatMilliseconds, formatNumber } from "#lib/model/format.ts";
import type { UsageSeries, UseFigure } from "#lib/model/pool-usage.ts";
import type { Series } from "#lib/model/sample.ts";
import type { TimeRange } from "#lib/model/time.ts";
import { serverCharts } from "./server-charts.ts";

function poolCharts({ from, stepMs, mean, max }: UsageSeries) {
  function chart(title: string, lines: [name: string, UseFigure, colour: number][], scale?: Partial<ChartData>) {
    const filled = lines.map(([name, figure, colour]) => ({ name, colour, values: mean[figure], peaks: max[figure] }));
    return { title, data: { from, stepMs, format: formatNumber, formatTick: formatCompact, lines: filled, ...scale } };
  }
  return [
    chart("Pool: connections", [
      ["Active", "active", 1],
      ["Idle", "idle", 3],
      ["Requests waiting", "waiting", 4],
    ]),
    chart("Pool: opened per second", [["Opened", "createdPerSecond", 2]]),
    chart("Pool: borrows per second", [["Borrows", "borrowedPerSecond", 1]]),
    chart("Pool: hold time", [["Mean", "meanHoldMs", 1]], {
      format: formatMilliseconds,
      formatTick: formatMilliseconds,
      least: 1,
    }),
  ];
}

const BESIDE = ["connectedClients", "newConnectionsPerSecond", "commandsPerSecond", "roundTripMs"] as const;

type Props = { usage: UsageSeries; series: Series; onZoom: (range: TimeRange) => void };

/** Each of the pool's charts, and beside it the server's view of the same thing. */
export function UsageCharts({ usage, series, onZoom }: Props) {
  const charts = useMemo(() => {
    const server = serverCharts(series, BESIDE).map(({ title, data }) => ({
      title: `Server: ${title.toLowerCase()}`,
      data,
    }));
    return poolCharts(usage).flatMap((chart, row) => [chart, ...server.slice(row, row + 1)]);
  }, [usage, series]);
  return (
    <Timeline from={series.from} to={series.to} onZoom={onZoom}>
      <TimeCharts charts={charts} />
    </Timeline>
  );
}
