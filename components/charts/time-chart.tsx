"use client";

import clsx from "clsx";
import { type ChartData, type ChartLine, colourOf } from "./chart-data.ts";
import { Crosshair } from "./crosshair.tsx";
import { Plot } from "./plot.tsx";
import { useTimeline } from "./timeline.tsx";

/** A live chart's last point or two may not have been sampled yet. */
const PENDING_POINTS = 3;

function readingOf(
  { values, peaks, isLimit }: ChartLine,
  { from, stepMs, format }: ChartData,
  at: number,
  exact: boolean,
) {
  let index = Math.min(values.length - 1, Math.round((at - from) / stepMs));
  for (let back = 1; !exact && back < PENDING_POINTS && values[index] === null; back++) index--;
  const [value, peak] = [values[index] ?? null, peaks?.[index] ?? null];
  if (value === null) return "–";
  return peak === null || isLimit || format(peak) === format(value)
    ? format(value)
    : `${format(value)}, peak ${format(peak)}`;
}

/** Keep `data` stable between renders. */
type Chart = { title: string; data: ChartData; isWide?: boolean };

/** Its legend reads the values under the crosshair. */
function TimeChart({ title, data, isWide }: Chart) {
  const { from, to, cursor } = useTimeline();
  const readings = data.lines.map((line) => ({
    ...line,
    reading: readingOf(line, data, cursor ?? to, cursor !== null),
  }));
  const isEmpty = data.lines.every(({ values }) => values.every((value) => value === null));
  return (
    <figure
      aria-label={title}
      className={clsx(
        "flex min-w-0 break-inside-avoid flex-col rounded-xl border bg-surface p-4 pb-2",
        isWide && "md:col-span-2",
      )}
    >
      <figcaption className="grow">
        <p className="font-semibold">{title}</p>
        <ul className="mt-1 mb-2 flex flex-wrap gap-x-4 gap-y-0.5 text-xs">
          {readings.map((line) => (
            <li key={line.name} className="flex min-w-0 items-center gap-1.5">
              <span style={{ background: colourOf(line.colour) }} className="h-1 w-3 shrink-0 rounded-full" />
              <span className="truncate text-muted">{line.name}</span>
              <span className="whitespace-nowrap font-medium tabular-nums">{line.reading}</span>
            </li>
          ))}
        </ul>
      </figcaption>
      <div className="relative h-36">
        <Plot data={data} from={from} to={to} />
        {isEmpty && (
          <p className="absolute inset-x-0 top-10 text-center text-muted text-xs">Nothing recorded in this range</p>
        )}
        <Crosshair
          label={title}
          stepMs={data.stepMs}
          reading={readings.map(({ name, reading }) => `${name} ${reading}`).join(", ")}
        />
      </div>
    </figure>
  );
}

/** Two to a row. They belong inside a Timeline. */
export const TimeCharts = ({ charts }: { charts: Chart[] }) => (
  <div className="grid gap-3 md:grid-cols-2">
    {charts.map((chart) => (
      <TimeChart key={chart.title} {...chart} />
    ))}
  </div>
);
