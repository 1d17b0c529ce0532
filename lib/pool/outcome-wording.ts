import { formatMilliseconds, formatNumber, formatPercent } from "#lib/model/format.ts";
import type { Outcome } from "./sim/simulate.ts";

const wait = (ms: number | null) => (ms === null ? "grows without end" : formatMilliseconds(ms));

/** The figures of a run, worded once for the page and the command line. */
export const OUTCOME_ROWS: [label: string, format: (outcome: Outcome) => string][] = [
  ["Connections opened", ({ createdPerSecond }) => `${formatNumber(createdPerSecond)}/s`],
  ["Requests that fail", ({ failedShare }) => formatPercent(failedShare)],
  ["Requests that find the pool full", ({ exhaustedShare }) => formatPercent(exhaustedShare)],
  ["Mean wait", ({ meanWaitMs }) => wait(meanWaitMs && Math.round(meanWaitMs * 1000) / 1000)],
  ["p99 wait", ({ p99WaitMs }) => wait(p99WaitMs)],
  ["Most open at once", ({ peakOpen }) => formatNumber(peakOpen)],
];
