import { scaleTime } from "d3-scale";
import { memo } from "react";
import { Area, AreaChart, CartesianGrid, XAxis, YAxis } from "recharts";
import { formatTime, type TimeStyle, useTimeZone } from "#components/ui/local-time.tsx";
import { DAY, HOUR, MINUTE, type TimeRange } from "#lib/model/time.ts";
import { type ChartData, colourOf, valueTicks } from "./chart-data.ts";

/** Fixed, so that the crosshair can be laid over the plot without asking Recharts to draw again. */
export const PLOT_INSET = { top: 8, right: 8, bottom: 22, left: 56 };

export const AXIS = { tick: { fill: "var(--color-muted)", fontSize: 11 }, tickLine: false, axisLine: false };

const MARGIN = { ...PLOT_INSET, bottom: 0, left: 0 };
const FILL = { width: "100%", height: "100%" };
// A round cap keeps a lone point between two gaps visible.
const STROKE = { isAnimationActive: false, activeDot: false, strokeLinecap: "round", strokeLinejoin: "round" } as const;

function tickStyle(spanMs: number): TimeStyle {
  if (spanMs < 4 * MINUTE) return "second";
  if (spanMs < 20 * HOUR) return "minute";
  return spanMs < 4 * DAY ? "dayAndMinute" : "day";
}

function UnmemoisedPlot({ data, from, to }: TimeRange & { data: ChartData }) {
  const timeZone = useTimeZone();
  const { lines, stacked, stepMs } = data;
  const rows = (lines[0]?.values ?? []).map((_, index) => ({ index, at: data.from + index * stepMs }));
  const ticks = valueTicks(data);
  const top = ticks.at(-1) ?? 1;
  return (
    <AreaChart responsive accessibilityLayer={false} style={FILL} data={rows} margin={MARGIN}>
      <CartesianGrid vertical={false} stroke="var(--color-line)" />
      <XAxis
        {...AXIS}
        dataKey="at"
        type="number"
        allowDataOverflow
        domain={[from, to]}
        ticks={scaleTime([from, to], [0, 1]).ticks(4).map(Number)}
        tickFormatter={(at) => formatTime(at, tickStyle(to - from), timeZone)}
        height={PLOT_INSET.bottom}
      />
      <YAxis
        {...AXIS}
        allowDataOverflow
        domain={[0, top]}
        ticks={ticks}
        interval={0}
        tickFormatter={(value) => (data.formatTick ?? data.format)(value).replace(" ", "\u00a0")}
        width={PLOT_INSET.left}
      />
      {/* The first line matters most, so it is drawn last, on top. */}
      {(stacked ? lines : lines.toReversed()).flatMap(({ name, colour, values, peaks, isLimit }) => {
        const paint = { ...STROKE, stroke: colourOf(colour), fill: colourOf(colour) };
        const isFirst = name === lines[0]?.name;
        return [
          peaks && !isLimit && (
            <Area
              {...paint}
              key={`${name} peak`}
              dataKey={({ index }) => peaks[index]}
              strokeOpacity={0.5}
              fillOpacity={0}
            />
          ),
          <Area
            {...paint}
            key={name}
            dataKey={({ index }) => values[index]}
            stackId={stacked ? "all" : undefined}
            strokeWidth={stacked ? 0 : isLimit ? 1 : 1.5}
            strokeDasharray={isLimit ? "4 5" : undefined}
            fillOpacity={stacked ? 0.8 : isFirst ? 0.08 : 0}
          />,
        ];
      })}
    </AreaChart>
  );
}

export const Plot = memo(UnmemoisedPlot);
