import { memo, useMemo } from "react";
import { ReferenceLine } from "recharts";
import { Card } from "#components/ui/card.tsx";
import { Table } from "#components/ui/table.tsx";
import { formatDuration, formatNumber } from "#lib/model/format.ts";
import { optionName, POOL_CLIENTS } from "#lib/pool/clients.ts";
import { OUTCOME_ROWS } from "#lib/pool/outcome-wording.ts";
import { LabChart, POOL_LINES } from "./lab-chart.tsx";
import type { Simulation } from "./use-simulation.ts";

const OVER_TIME = [
  ["opened", "Opened per second"],
  ["inUse", "In use, at most"],
  ["idle", "Idle"],
  ["waiting", "Waiting, at most"],
] as const;

const formatSeconds = (seconds: unknown) => formatDuration(Number(seconds));
const formatSize = (size: unknown) => formatNumber(Number(size));

const OverTime = memo(function OverTime({ preview: { current, recommended } }: Pick<Simulation, "preview">) {
  return OVER_TIME.map(([figure, title]) => (
    <LabChart
      key={figure}
      title={title}
      syncId="pool-lab"
      formatX={formatSeconds}
      data={current.timeline.map((moment, i) => ({
        x: moment.seconds,
        current: moment[figure],
        recommended: recommended.timeline[i]?.[figure] ?? 0,
      }))}
    />
  ));
});

const Curve = memo(function Curve({ inputs, curve }: Pick<Simulation, "inputs" | "curve">) {
  const name = optionName(POOL_CLIENTS[inputs.client], "maxIdle");
  const data = useMemo(
    () => curve.map(({ maxIdle, createdPerSecond }) => ({ x: maxIdle, current: createdPerSecond })),
    [curve],
  );
  return (
    <LabChart title={`Opened per second against ${name}`} formatX={formatSize} data={data}>
      <ReferenceLine
        x={inputs.maxIdle}
        stroke="var(--color-muted)"
        strokeDasharray="3 3"
        label={{ value: "now", position: "insideTopLeft", fill: "var(--color-muted)", fontSize: 11 }}
      />
    </LabChart>
  );
});

export const SimulationCard = memo(function SimulationCard({ simulation }: { simulation: Simulation }) {
  const { inputs, preview, thorough, curve } = simulation;
  const { current, recommended, seconds } = thorough ?? preview;
  const hasCurve = "maxIdle" in POOL_CLIENTS[inputs.client].options;
  const legend = POOL_LINES.map(({ key, name, colour }) => (
    <span key={key} className="inline-flex items-center gap-1.5">
      <span className="h-0.75 w-3 rounded-full" style={{ background: colour }} />
      {name}
    </span>
  ));
  return (
    <Card title="Simulation" hint={`One process, both pools on the same requests, over ${formatDuration(seconds)}.`}>
      <div aria-busy={!thorough} className="grid gap-x-6 gap-y-4 md:grid-cols-2">
        <div className={hasCurve ? "" : "md:col-span-2"}>
          <Table label="Outcome" head={["", ...legend]}>
            {OUTCOME_ROWS.map(([label, format]) => (
              <tr key={label}>
                <th scope="row">{label}</th>
                <td>{format(current.outcome)}</td>
                <td className="font-semibold">{format(recommended.outcome)}</td>
              </tr>
            ))}
          </Table>
        </div>
        {hasCurve && <Curve inputs={inputs} curve={curve} />}
        <OverTime preview={preview} />
      </div>
    </Card>
  );
});
