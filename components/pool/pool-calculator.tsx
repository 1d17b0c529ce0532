"use client";

import clsx from "clsx";
import { useMemo } from "react";
import { Card } from "#components/ui/card.tsx";
import { Notice } from "#components/ui/status.tsx";
import { calculate } from "#lib/pool/calculate.ts";
import { hasPool } from "#lib/pool/clients.ts";
import { contrast, headline } from "#lib/pool/headline.ts";
import type { InputName } from "#lib/pool/inputs.ts";
import type { Prefill } from "#lib/pool/starting-point.ts";
import { ChangesToMake } from "./changes-to-make.tsx";
import { ExperimentsCard } from "./experiments-card.tsx";
import { FleetCard } from "./fleet-card.tsx";
import { InputsPanel } from "./inputs-panel.tsx";
import { PoolFindings } from "./pool-findings.tsx";
import { RecommendationCard } from "./recommendation-card.tsx";
import { SimulationCard } from "./simulation-card.tsx";
import { usePoolForm } from "./use-pool-form.ts";
import { useSimulation } from "./use-simulation.ts";
import { Working } from "./working.tsx";

const COLUMN = "flex min-w-0 flex-col gap-4";

/** `prefill` has the inputs that the URL does not give. */
export function PoolCalculator({ prefill }: { prefill?: Prefill }) {
  const form = usePoolForm(prefill);
  const { inputs } = form;
  const calculation = useMemo(() => inputs && calculate(inputs), [inputs]);
  const { simulation, failed } = useSimulation(inputs);
  const pooled = inputs && calculation && hasPool(inputs.client);
  const runs = pooled && (simulation?.thorough ?? simulation?.preview);
  const stale = form.errors && "opacity-50";

  const isGuess = (name: InputName) => form.originOf(name)?.basis === "guess";
  // A fault in a setting that was only guessed is no finding. A low maxIdle is guessed from the churn it causes.
  const findings = (calculation?.findings ?? []).flatMap((finding) => {
    if (!isGuess(finding.field)) return finding;
    return finding.rule === "pool-max-idle"
      ? { ...finding, summary: `A guess that fits the churn: ${finding.summary}` }
      : [];
  });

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
        {pooled && isGuess("holdMs") && (
          <Notice tone="unknown">
            That size rests on a guessed hold time, so shrink no pool on it yet. Enter your own, and paste your config.
          </Notice>
        )}
        {findings.length > 0 && (
          <div className={clsx(stale)}>
            <PoolFindings findings={findings} />
          </div>
        )}
        {pooled && simulation && <ChangesToMake simulation={simulation} />}
      </Card>
      <div className={clsx(COLUMN, "lg:col-start-1 lg:row-span-2 lg:row-start-1 lg:self-stretch")}>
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
