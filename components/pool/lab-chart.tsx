import type { ReactNode } from "react";
import { CartesianGrid, Line, LineChart, Tooltip, XAxis, YAxis } from "recharts";
import { AXIS } from "#components/charts/plot.tsx";
import { formatCompact, formatNumber } from "#lib/model/format.ts";

export const POOL_LINES = [
  { key: "current", name: "Current", colour: "var(--color-series-2)" },
  { key: "recommended", name: "Recommended", colour: "var(--color-series-1)" },
] as const;

const TOOLTIP = { background: "var(--color-surface)", borderColor: "var(--color-line)", borderRadius: 8 };
const MARGIN = { top: 6, right: 14, bottom: 0, left: 0 };
const SIZE = { width: "100%", height: 130 };
const FULL_RANGE = [0, "dataMax"] as const;
const formatValue = (value: unknown) => formatNumber(Number(value));

type Props = {
  title: string;
  data: { x: number; current: number; recommended?: number }[];
  formatX: (x: unknown) => string;
  syncId?: string;
  children?: ReactNode;
};

export function LabChart({ title, data, formatX, syncId, children }: Props) {
  return (
    <figure className="min-w-0">
      <figcaption className="mb-1 font-medium">{title}</figcaption>
      <LineChart responsive style={SIZE} data={data} margin={MARGIN} syncId={syncId} title={title}>
        <CartesianGrid vertical={false} stroke="var(--color-line)" />
        <XAxis
          {...AXIS}
          dataKey="x"
          type="number"
          domain={FULL_RANGE}
          tickFormatter={formatX}
          tickCount={4}
          height={20}
          interval={0}
        />
        <YAxis {...AXIS} width={38} tickFormatter={formatCompact} tickCount={3} interval={0} />
        <Tooltip contentStyle={TOOLTIP} formatter={formatValue} labelFormatter={formatX} isAnimationActive={false} />
        {POOL_LINES.filter(({ key }) => data[0]?.[key] !== undefined).map(({ key, name, colour }) => (
          <Line
            key={key}
            dataKey={key}
            name={name}
            stroke={colour}
            strokeWidth={1.6}
            dot={false}
            isAnimationActive={false}
          />
        ))}
        {children}
      </LineChart>
    </figure>
  );
}
