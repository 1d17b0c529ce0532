import { parseAsStringLiteral, useQueryState } from "nuqs";
import { memo, useState } from "react";
import { Button } from "#components/ui/button.tsx";
import { Card } from "#components/ui/card.tsx";
import { EXPERIMENTS, type Experiment, type ExperimentId, playExperiment } from "#lib/pool/experiments.ts";
import type { PoolState } from "#lib/pool/sim/script.ts";

const IDS = Object.keys(EXPERIMENTS) as ExperimentId[];

/** Filled, hollow and dashed, so that none relies on colour. */
const MARKS = [
  ["inUse", "in use", "rounded-sm border-series-1 bg-series-1"],
  ["idle", "idle", "rounded-sm border-series-1"],
  ["waiting", "waiting", "rounded-full border-series-2 border-dashed"],
] as const;

function PoolPicture({ label, state }: { label: string; state: PoolState }) {
  return (
    <figure aria-label={label} className="flex flex-col gap-2 rounded-lg bg-sunken p-3">
      <p className="font-medium">{label}</p>
      <div aria-hidden className="flex min-h-4 grow flex-wrap content-start gap-1">
        {MARKS.flatMap(([count, , look]) =>
          Array.from({ length: state[count] }, (_, i) => (
            <span key={count + String(i)} className={`size-4 border-2 ${look}`} />
          )),
        )}
      </div>
      <p className="flex flex-wrap gap-x-3">
        {MARKS.map(([count, name, look]) => (
          <span key={count} className="inline-flex items-center gap-1">
            <span className={`size-2.5 border ${look}`} />
            {state[count]} {name}
          </span>
        ))}
      </p>
      <p className="text-muted">
        So far {state.created} opened, {state.destroyed} closed, {state.failed} failed
      </p>
    </figure>
  );
}

function Replay({ experiment }: { experiment: Experiment }) {
  const [step, setStep] = useState(0);
  const last = experiment.steps.length - 1;
  return (
    <div className="mt-4 flex flex-col gap-3">
      <div className="flex items-center gap-2">
        <Button variant="primary" onClick={() => setStep(step === last ? 0 : step + 1)}>
          {step === last ? "Start again" : "Next step"}
        </Button>
        <Button disabled={step === 0} onClick={() => setStep(step - 1)}>
          Back
        </Button>
        <span className="text-muted">
          Step {step + 1} of {last + 1}
        </span>
      </div>
      <p aria-live="polite">{experiment.steps[step]?.story}</p>
      <div className="grid gap-3 sm:auto-cols-fr sm:grid-flow-col">
        {playExperiment(experiment).map(
          ({ label, states }) => states[step] && <PoolPicture key={label} label={label} state={states[step]} />,
        )}
      </div>
    </div>
  );
}

export const ExperimentsCard = memo(function ExperimentsCard() {
  const [chosen, choose] = useQueryState("experiment", parseAsStringLiteral(IDS));
  return (
    <Card
      id="experiments"
      title="Classic experiments"
      hint="Step through what a Jedis pool does, in the same simulator."
    >
      <div className="flex flex-wrap gap-2">
        {IDS.map((id) => (
          <Button
            key={id}
            aria-pressed={id === chosen}
            onClick={() => choose(id === chosen ? null : id)}
            className="aria-pressed:border-accent aria-pressed:text-accent"
          >
            {EXPERIMENTS[id].title}
          </Button>
        ))}
      </div>
      {chosen && <Replay key={chosen} experiment={EXPERIMENTS[chosen]} />}
    </Card>
  );
});
