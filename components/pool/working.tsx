import { Card } from "#components/ui/card.tsx";
import { formatCount, formatNumber, formatPercent } from "#lib/model/format.ts";
import type { Calculation } from "#lib/pool/calculate.ts";
import { processCount, ratePerProcess } from "#lib/pool/formula.ts";
import type { PoolInputs } from "#lib/pool/inputs.ts";
import { formatExact } from "#lib/pool/settings.ts";

function Step({ sum, result }: { sum: string; result: string }) {
  return (
    <li className="tabular-nums">
      {sum} = <strong className="font-semibold">{result}</strong>
    </li>
  );
}

function FleetStep({ size, inputs }: { size: number; inputs: PoolInputs }) {
  const { instances, processesPerInstance, maxclients } = inputs;
  const total = size * processCount(inputs);
  const processes = processesPerInstance > 1 ? ` × ${formatNumber(processesPerInstance)} processes` : "";
  return (
    <Step
      sum={`${formatCount(instances, "instance")}${processes} × ${formatNumber(size)}`}
      result={`${formatNumber(total)}, which ${total <= maxclients ? "fits" : "does not fit"} under maxclients ${formatNumber(maxclients)}`}
    />
  );
}

/** The familiar formula step by step, beside the better answer and why it differs. */
export function Working({ inputs, calculation }: { inputs: PoolInputs; calculation: Calculation }) {
  const { formula, formulaWaitingShare, needed } = calculation;
  const rate = `${formatExact(ratePerProcess(inputs))}/s`;
  const rounded = formula.meanInUse === formula.connections ? "" : `${formatExact(formula.meanInUse)}, so `;
  return (
    <div className="grid gap-4 md:grid-cols-2">
      <Card title="The familiar formula" hint="Rate × hold time: the average number in use.">
        <ol className="flex flex-col gap-1.5">
          {inputs.rateScope === "fleet" && (
            <Step
              sum={`${formatExact(inputs.qps)}/s ÷ ${formatNumber(processCount(inputs))}`}
              result={`${rate} per process`}
            />
          )}
          <Step
            sum={`${rate} × ${formatExact(inputs.holdMs)} ms`}
            result={`${rounded}${formatCount(formula.connections, "connection")}`}
          />
          <FleetStep size={formula.connections} inputs={inputs} />
        </ol>
      </Card>
      <Card title="What queueing needs" hint="Requests arrive unevenly, so the average is too few.">
        <ol className="flex flex-col gap-1.5">
          <li>
            With {formatNumber(formula.connections)}
            {inputs.scenario === "spike" && " in the spike"}, {formatPercent(formulaWaitingShare)} of requests wait. For
            at most {formatExact(inputs.goalWaitingPercent)}%, it takes{" "}
            <strong className="font-semibold">{formatCount(needed, "connection")}</strong>.
          </li>
          <FleetStep size={needed} inputs={inputs} />
        </ol>
      </Card>
    </div>
  );
}
