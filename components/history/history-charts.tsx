"use client";

import { useMemo } from "react";
import { TimeCharts } from "#components/charts/time-chart.tsx";
import { type Mark, Timeline } from "#components/charts/timeline.tsx";
import { entryOfEvent } from "#lib/findings/account.ts";
import { formatDuration, formatMilliseconds } from "#lib/model/format.ts";
import type { Recording } from "#lib/model/incident.ts";
import { SECOND, type TimeRange } from "#lib/model/time.ts";
import { churnChart } from "./churn-chart.ts";
import { metricCharts } from "./metric-charts.ts";
import { SlowLog } from "./slow-log.tsx";

function marksOf({ events, slowCommands }: Recording): Mark[] {
  const slowestEachSecond = new Map(slowCommands.toReversed().map((slow) => [slow.at, slow]));
  return [
    ...slowestEachSecond.values().map(({ at, command, microseconds }): Mark => {
      return {
        at,
        tone: "warning",
        text: `Slow log: ${command.toUpperCase()} took ${formatMilliseconds(microseconds / 1000)}`,
      };
    }),
    ...events.map(entryOfEvent),
  ];
}

type Props = { history: Recording; range?: TimeRange; onZoom: (range: TimeRange) => void };

/** The same for a live page and a frozen incident. `range` narrows the view to a part of the history. */
export function HistoryCharts({ history, range = history.series, onZoom }: Props) {
  const { series, slowCommands, churn } = history;
  const charts = useMemo(() => {
    const byHost = churn.length > 0 && {
      title: "New connections per second, by host",
      data: churnChart(series, churn),
      isWide: true,
    };
    return byHost ? [byHost, ...metricCharts(series)] : metricCharts(series);
  }, [series, churn]);
  return (
    <>
      <Timeline from={range.from} to={range.to} marks={marksOf(history)} onZoom={onZoom}>
        <TimeCharts charts={charts} />
      </Timeline>
      <p className="text-muted text-xs">
        Drag across a chart to zoom. A break in a line is time without samples, and a ◆ is an event or a slow log entry.
        {series.mean &&
          ` Each point covers ${formatDuration(series.stepMs / SECOND)}: the strong line is its mean, the faint one its peak.`}
      </p>
      {slowCommands.length > 0 && <SlowLog commands={slowCommands} />}
    </>
  );
}
