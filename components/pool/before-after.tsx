import { useMemo, useState } from "react";
import { TimeCharts } from "#components/charts/time-chart.tsx";
import { Timeline } from "#components/charts/timeline.tsx";
import { useApi } from "#components/ui/api.ts";
import { Card } from "#components/ui/card.tsx";
import { Failure, Notice } from "#components/ui/status.tsx";
import { Table } from "#components/ui/table.tsx";
import { formatDuration, formatNumber, formatPercent } from "#lib/model/format.ts";
import { MINUTE, SECOND } from "#lib/model/time.ts";
import { COMPARED, type ComparedChange, type ComparedMetric, formatChange, type Side } from "#lib/pool/before-after.ts";
import { serverCharts } from "./server-charts.ts";

const ROWS: Record<ComparedMetric, [label: string, format: (value: number) => string]> = {
  newConnectionsPerSecond: ["New connections/s", formatNumber],
  cpuShare: ["CPU, of one core", formatPercent],
  connectedClients: ["Open connections", formatNumber],
  rejectedConnectionsPerSecond: ["Rejections/s", formatNumber],
  commandsPerSecond: ["Commands/s, less handshakes", formatNumber],
};

function Figure({ metric, side }: { metric: ComparedMetric; side: Side }) {
  const [figure, [, format]] = [side[metric], ROWS[metric]];
  if (!figure) return "–";
  return (
    <>
      {format(figure.mean)}{" "}
      <span className="whitespace-nowrap text-muted text-xs max-sm:block">peak {format(figure.peak)}</span>
    </>
  );
}

function Comparison({ change, before, after, verdict, isComplete, series }: ComparedChange) {
  const charts = useMemo(() => serverCharts(series, COMPARED), [series]);
  // Soon after a change, all of the time before it would squeeze the rest out of sight.
  const from = Math.max(series.from, change.at - Math.max(MINUTE, 2 * (series.to - change.at)));
  const sampled = `Means over the ${formatDuration(before.seconds)} sampled before, and the ${formatDuration(after.seconds)} after${isComplete ? "" : " so far"}.`;
  return (
    <>
      <Notice tone={verdict.tone}>
        <p className="font-semibold">{verdict.summary}</p>
      </Notice>
      <Card title="Before and after" hint={sampled}>
        <Table label="Before and after" head={["", "Before", "After", "Change"]}>
          {COMPARED.map((metric) => (
            <tr key={metric}>
              <th scope="row">{ROWS[metric][0]}</th>
              <td>
                <Figure metric={metric} side={before} />
              </td>
              <td>
                <Figure metric={metric} side={after} />
              </td>
              <td className="font-semibold">{formatChange(before[metric]?.mean, after[metric]?.mean)}</td>
            </tr>
          ))}
        </Table>
      </Card>
      <Timeline from={from} to={series.to} marks={[{ at: change.at, tone: "info", text: change.note }]}>
        <TimeCharts charts={charts} />
      </Timeline>
    </>
  );
}

/** Follows a change until all the time after it has passed. */
export function BeforeAfter({ path }: { path: string }) {
  const [isComplete, setComplete] = useState(false);
  const { data, error } = useApi<ComparedChange>(path, { everyMs: isComplete ? 0 : 2 * SECOND });
  if (data && data.isComplete !== isComplete) setComplete(data.isComplete);
  if (error) return <Failure error={error} />;
  return data && <Comparison {...data} />;
}
