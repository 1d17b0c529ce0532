import { startTransition, useEffect, useState } from "react";
import type { PoolClientId } from "#lib/pool/clients.ts";
import type { PoolInputs } from "#lib/pool/inputs.ts";
import type { Comparison, CurvePoint } from "#lib/pool/lab.ts";
import type { Recommendation } from "#lib/pool/recommend.ts";

/** It carries its own inputs, since the form may have moved on. */
export type Preview = {
  inputs: PoolInputs & { client: PoolClientId };
  recommendation: Recommendation;
  preview: Comparison;
};

/** The curve follows a preview where it has changed, and `thorough` once the inputs stay put. */
export type Simulation = Preview & { curve: CurvePoint[]; thorough?: Comparison };

type Message = Preview | { curve: CurvePoint[] } | { thorough: Comparison };

/** Simulates in a worker. The last result stays until the next one is ready. */
export function useSimulation(inputs: PoolInputs | undefined) {
  const [worker, setWorker] = useState<Worker>();
  const [simulation, setSimulation] = useState<Simulation>();
  const [failed, setFailed] = useState(false);

  useEffect(() => {
    const started = new Worker(new URL("./lab.worker.ts", import.meta.url), { type: "module" });
    started.onerror = () => setFailed(true);
    started.onmessage = ({ data }: MessageEvent<Message>) => {
      setFailed(false);
      // As a transition, results that arrive together are drawn once, and after the slider.
      startTransition(() =>
        setSimulation((before) =>
          "preview" in data ? { ...data, curve: before?.curve ?? [] } : before && { ...before, ...data },
        ),
      );
    };
    setWorker(started);
    return () => started.terminate();
  }, []);
  useEffect(() => inputs && worker?.postMessage(inputs), [worker, inputs]);

  return { simulation, failed };
}
