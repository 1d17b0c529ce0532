import { Card } from "#components/ui/card.tsx";
import type { Calculation } from "#lib/pool/calculate.ts";
import type { PoolInputs } from "#lib/pool/inputs.ts";
import { formulaSteps, queueingSteps, type Step } from "#lib/pool/working.ts";

function Steps({ steps }: { steps: Step[] }) {
  return (
    <ol className="flex flex-col gap-1.5 tabular-nums">
      {steps.map(([leadUp, result]) => (
        <li key={leadUp}>
          {leadUp} <strong className="font-semibold">{result}</strong>
        </li>
      ))}
    </ol>
  );
}

/** The familiar formula step by step, beside the better answer and why it differs. */
export function Working({ inputs, calculation }: { inputs: PoolInputs; calculation: Calculation }) {
  return (
    <div className="grid gap-4 md:grid-cols-2">
      <Card title="The familiar formula" hint="Rate × hold time: the average number in use.">
        <Steps steps={formulaSteps(inputs, calculation)} />
      </Card>
      <Card title="What queueing needs" hint="Requests arrive unevenly, so the average is too few.">
        <Steps steps={queueingSteps(inputs, calculation)} />
      </Card>
    </div>
  );
}
