"use client";

import { Card } from "#components/ui/card.tsx";
import { Notice } from "#components/ui/status.tsx";
import { formatCount } from "#lib/model/format.ts";
import { calculate } from "#lib/pool/calculate.ts";
import type { PoolInputs } from "#lib/pool/inputs.ts";
import { PoolFields } from "./pool-field.tsx";
import { PoolFindings } from "./pool-findings.tsx";
import { usePoolForm } from "./use-pool-form.ts";
import { Working } from "./working.tsx";

function Answer({ inputs }: { inputs: PoolInputs }) {
  const calculation = calculate(inputs);
  return (
    <>
      <Card className="flex flex-col gap-3">
        <p role="status" className="font-semibold text-lg">
          Give each process a pool of {formatCount(calculation.needed, "connection")}.
        </p>
        <PoolFindings findings={calculation.findings} />
      </Card>
      <Working inputs={inputs} calculation={calculation} />
    </>
  );
}

/** `defaults` fill the inputs that the URL does not give. */
export function PoolCalculator({ defaults }: { defaults?: Partial<PoolInputs> }) {
  const form = usePoolForm(defaults);
  return (
    <div className="grid items-start gap-4 lg:grid-cols-[25rem_minmax(0,1fr)]">
      <div className="flex min-w-0 flex-col gap-4 lg:order-last">
        {form.inputs ? <Answer inputs={form.inputs} /> : <Notice tone="warning">Correct the marked fields.</Notice>}
      </div>
      <div className="flex min-w-0 flex-col gap-4">
        <Card title="Traffic">
          <PoolFields form={form} names={["qps", "rateScope", "holdMs", "burst", "instances", "maxclients"]} />
        </Card>
        <Card title="Current pool">
          <PoolFields form={form} names={["maxTotal", "maxIdle", "minIdle", "maxWaitMs", "blockWhenExhausted"]} />
        </Card>
      </div>
    </div>
  );
}
