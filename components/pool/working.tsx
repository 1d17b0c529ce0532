import { Card } from "#components/ui/card.tsx";
import { formatCount, formatNumber, formatPercent } from "#lib/model/format.ts";
import { type Calculation, WAITING_GOAL } from "#lib/pool/calculate.ts";
import { ratePerProcess } from "#lib/pool/formula.ts";
import type { PoolInputs } from "#lib/pool/inputs.ts";

const exact = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 9 }).format;

function Step({ sum, result }: { sum: string; result: string }) {
  return (
    <li className="tabular-nums">
      {sum} = <strong className="font-semibold">{result}</strong>
    </li>
  );
}

function FleetStep({ size, inputs: { instances, maxclients } }: { size: number; inputs: PoolInputs }) {
  const total = size * instances;
  return (
    <Step
      sum={`${formatCount(instances, "instance")} × ${formatNumber(size)}`}
      result={`${formatNumber(total)}, which ${total <= maxclients ? "fits" : "does not fit"} under maxclients ${formatNumber(maxclients)}`}
    />
  );
}

/** The familiar formula step by step, beside the better answer and why it differs. */
export function Working({ inputs, calculation }: { inputs: PoolInputs; calculation: Calculation }) {
  const { formula, formulaWaitingShare, needed } = calculation;
  const rate = `${exact(ratePerProcess(inputs))}/s`;
  const rounded = formula.meanInUse === formula.connections ? "" : `${exact(formula.meanInUse)}, so `;
  return (
    <div className="grid gap-4 md:grid-cols-2">
      <Card title="The familiar formula" hint="Rate × hold time: the average number in use.">
        <ol className="flex flex-col gap-1.5">
          {inputs.rateScope === "fleet" && (
            <Step sum={`${exact(inputs.qps)}/s ÷ ${formatNumber(inputs.instances)}`} result={`${rate} per process`} />
          )}
          <Step
            sum={`${rate} × ${exact(inputs.holdMs)} ms`}
            result={`${rounded}${formatCount(formula.connections, "connection")}`}
          />
          <FleetStep size={formula.connections} inputs={inputs} />
        </ol>
      </Card>
      <Card title="What queueing needs" hint="Requests arrive unevenly, so the average is too few.">
        <ol className="flex flex-col gap-1.5">
          <li>
            With {formatNumber(formula.connections)}, {formatPercent(formulaWaitingShare)} of requests wait. For at most{" "}
            {formatPercent(WAITING_GOAL)}, it takes{" "}
            <strong className="font-semibold">{formatCount(needed, "connection")}</strong>.
          </li>
          <FleetStep size={needed} inputs={inputs} />
        </ol>
      </Card>
    </div>
  );
}
