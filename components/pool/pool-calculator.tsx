"use client";

import clsx from "clsx";
import { useMemo } from "react";
import { Card } from "#components/ui/card.tsx";
import { Notice } from "#components/ui/status.tsx";
import { calculate } from "#lib/pool/calculate.ts";
import { hasPool } from "#lib/pool/clients.ts";
import { contrast, headline } from "#lib/pool/headline.ts";
import type { PoolInputs } from "#lib/pool/inputs.ts";
import { ExperimentsCard } from "./experiments-card.tsx";
import { FleetCard } from "./fleet-card.tsx";
import { InputsPanel } from "./inputs-panel.tsx";
import { PoolFindings } from "./pool-findings.tsx";
import { RecommendationCard } from "./recommendation-card.tsx";
import { SimulationCard } from "./simulation-card.tsx";
import { usePoolForm } from "./use-pool-form.ts";
import { useSimulation } from "./use-simulation.ts";
import { Working } from "./working.tsx";

/** The opening example: maxTotal was raised and maxIdle was not. */
const EXAMPLE = { maxTotal: 150 };

const COLUMN = "flex min-w-0 flex-col gap-4";

/** `defaults` fill the inputs that the URL does not give. */
export function PoolCalculator({ defaults = EXAMPLE }: { defaults?: Partial<PoolInputs> }) {
  const form = usePoolForm(defaults);
  const { inputs } = form;
  const calculation = useMemo(() => inputs && calculate(inputs), [inputs]);
  const { simulation, failed } = useSimulation(inputs);
  const pooled = inputs && calculation && hasPool(inputs.client);
  const runs = pooled && (simulation?.thorough ?? simulation?.preview);
  const stale = form.errors && "opacity-50";

  // On a phone the inputs come between the answer and its evidence.
  return (
    <div className="grid items-start gap-4 lg:grid-cols-[25rem_minmax(0,1fr)] lg:grid-rows-[auto_1fr]">
      <Card className="flex flex-col gap-3 lg:col-start-2">
        <div role="status">
          <p className={clsx("font-semibold text-lg", form.errors && "text-warning")}>
            {form.errors || !inputs || !calculation ? "Correct the marked fields." : headline(inputs, calculation)}
          </p>
          {pooled && (
            <p className={clsx("mt-0.5", stale)}>
              {runs ? contrast(runs.current.outcome, runs.recommended.outcome) : "Simulating…"}
            </p>
          )}
        </div>
        <div className={clsx("empty:hidden", stale)}>
          {calculation && <PoolFindings findings={calculation.findings} />}
        </div>
      </Card>
      <div
        className={clsx(
          COLUMN,
          "lg:sticky lg:top-4 lg:col-start-1 lg:row-span-2 lg:row-start-1 lg:max-h-[calc(100vh-2rem)] lg:overflow-y-auto",
        )}
      >
        <InputsPanel form={form} calculation={calculation} />
      </div>
      <div className={COLUMN}>
        {failed && <Notice tone="critical">The simulator stopped. Reload the page to start it again.</Notice>}
        {pooled && (
          <div className={clsx(COLUMN, stale)}>
            <Working inputs={inputs} calculation={calculation} />
            {(calculation.fleet.lines.length > 1 || !calculation.fleet.fits) && (
              <FleetCard fleet={calculation.fleet} maxclients={inputs.maxclients} />
            )}
            {simulation && <SimulationCard simulation={simulation} />}
            {simulation && <RecommendationCard simulation={simulation} onTry={form.set} />}
          </div>
        )}
        <ExperimentsCard />
      </div>
    </div>
  );
}
