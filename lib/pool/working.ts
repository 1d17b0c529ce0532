import { formatCount, formatNumber, formatPercent } from "#lib/model/format.ts";
import type { Calculation } from "./calculate.ts";
import { processCount, ratePerProcess } from "./formula.ts";
import { budgetVerdict } from "./headline.ts";
import type { PoolInputs } from "./inputs.ts";
import { formatExact } from "./settings.ts";

/** A line of working, for the page and the command line. */
export type Step = [leadUp: string, result: string];

function fleetStep(inputs: PoolInputs, size: number): Step {
  const { instances, processesPerInstance } = inputs;
  const processes = processesPerInstance > 1 ? ` × ${formatNumber(processesPerInstance)} processes` : "";
  const sum = `${formatCount(instances, "instance")}${processes} × ${formatNumber(size)} =`;
  return [sum, budgetVerdict(size * processCount(inputs), inputs)];
}

export function formulaSteps(inputs: PoolInputs, { formula }: Calculation): Step[] {
  const rate = `${formatExact(ratePerProcess(inputs))}/s`;
  const rounded = formula.meanInUse === formula.connections ? "" : `${formatExact(formula.meanInUse)}, so `;
  const steps: Step[] = [
    [`${rate} × ${formatExact(inputs.holdMs)} ms =`, `${rounded}${formatCount(formula.connections, "connection")}`],
    fleetStep(inputs, formula.connections),
  ];
  if (inputs.rateScope === "process" || processCount(inputs) === 1) return steps;
  return [[`${formatExact(inputs.qps)}/s ÷ ${formatNumber(processCount(inputs))} =`, `${rate} per process`], ...steps];
}

export function queueingSteps(inputs: PoolInputs, { formula, formulaWaitingShare, needed }: Calculation): Step[] {
  const when = inputs.scenario === "spike" ? " in the spike" : "";
  const tooFew = `With ${formatNumber(formula.connections)}${when}, ${formatPercent(formulaWaitingShare)} of requests wait.`;
  return [
    [`${tooFew} For at most ${formatExact(inputs.goalWaitingPercent)}%, it takes`, formatCount(needed, "connection")],
    fleetStep(inputs, needed),
  ];
}
