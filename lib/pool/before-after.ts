import type { Change } from "#lib/model/change.ts";
import { formatNumber } from "#lib/model/format.ts";
import { mean } from "#lib/model/math.ts";
import type { Metric, Series } from "#lib/model/sample.ts";
import { SECOND, type TimeRange } from "#lib/model/time.ts";

export const COMPARED = [
  "newConnectionsPerSecond",
  "cpuShare",
  "connectedClients",
  "rejectedConnectionsPerSecond",
  "commandsPerSecond",
] as const satisfies Metric[];

export type ComparedMetric = (typeof COMPARED)[number];

/** One side of a change. `seconds` is how much of it was sampled; a figure that never was is null. */
export type Side = { seconds: number } & Record<ComparedMetric, { mean: number; peak: number } | null>;

export type Verdict = { tone: "fine" | "warning" | "info" | "unknown"; summary: string };

/** `isComplete` once all the time after the change has passed. */
export type ComparedChange = {
  change: Change;
  before: Side;
  after: Side;
  verdict: Verdict;
  isComplete: boolean;
  series: Series;
};

const LEAST_SECONDS = 5;
/** Fewer new connections a second than this are no churn. */
const QUIET_PER_SECOND = 1;
/** Means that differ by less than this factor may be chance. */
const NOTABLE = 1.5;
/** Filling new pools counts as churn too, so a fix leaves a little. */
const LEFT_WHEN_FIXED = 0.1;

/** Takes only points that lie wholly inside the range. `requestShare` takes handshakes out of the commands. */
export function sideOf({ from, stepMs, max, mean: means = max }: Series, range: TimeRange, requestShare: number): Side {
  // A sample's rates cover the second before it.
  const first = Math.max(0, Math.ceil((range.from + SECOND - from) / stepMs));
  const end = Math.max(0, Math.floor((range.to + SECOND - from) / stepMs));
  const sampled = (line: (number | null)[]) => line.slice(first, end).filter((value) => value !== null);
  const figures = COMPARED.map((metric) => {
    const values = sampled(means[metric]);
    const scale = metric === "commandsPerSecond" ? requestShare : 1;
    const figure = { mean: mean(values) * scale, peak: Math.max(...sampled(max[metric])) * scale };
    return [metric, values.length > 0 ? figure : null];
  });
  return { seconds: (sampled(max.newConnectionsPerSecond).length * stepMs) / SECOND, ...Object.fromEntries(figures) };
}

/** Never rounded up to "100%" while something is left. */
const formatFall = (from: number, to: number) => `${Math.floor((1 - to / from) * 1000) / 10}%`;

/** "−99.8%", "+12%", or nothing where a share has no meaning. */
export function formatChange(from: number | undefined, to: number | undefined): string {
  if (!from || to === undefined) return "";
  return to < from ? `−${formatFall(from, to)}` : `+${formatNumber((to / from - 1) * 100)}%`;
}

/** Whether churn fell, in a sentence. Fewer connections prove nothing if they are refused, or the traffic left. */
export function judgeChange(before: Side, after: Side): Verdict {
  if (before.seconds < LEAST_SECONDS)
    return { tone: "unknown", summary: "Too little was sampled before this change to compare." };
  if (after.seconds < LEAST_SECONDS)
    return { tone: "unknown", summary: "Too little has been sampled since this change to compare." };
  const meansOf = (metric: ComparedMetric) => [before[metric]?.mean ?? 0, after[metric]?.mean ?? 0] as const;
  const [was, is] = meansOf("newConnectionsPerSecond");
  const [trafficWas, trafficIs] = meansOf("commandsPerSecond");
  const [refusedWas, refusedIs] = meansOf("rejectedConnectionsPerSecond");
  const rates = `from ${formatNumber(was)} to ${formatNumber(is)} new connections a second`;
  const traffic = `from ${formatNumber(trafficWas)} to ${formatNumber(trafficIs)} commands a second`;

  if (refusedIs > 0) {
    const summary = `The server ${refusedWas > 0 ? "still" : "now"} refuses ${formatNumber(refusedIs)} connections a second. Churn went ${rates}.`;
    return { tone: "warning", summary };
  }
  if (is > QUIET_PER_SECOND && is > was * NOTABLE) return { tone: "warning", summary: `Churn rose, ${rates}.` };
  if (was > QUIET_PER_SECOND && was > is * NOTABLE) {
    const fell = `Churn fell by ${formatFall(was, is)}, ${rates}`;
    const perCommandFell = was * trafficIs > is * trafficWas * NOTABLE && trafficIs > trafficWas / 10;
    if (!perCommandFell && trafficIs < trafficWas) {
      return { tone: "unknown", summary: `${fell}, but traffic fell too, ${traffic}, so that proves little.` };
    }
    if (is > Math.max(QUIET_PER_SECOND, was * LEFT_WHEN_FIXED))
      return { tone: "warning", summary: `${fell}, but it has not stopped.` };
    return { tone: "fine", summary: `${fell}, while traffic went ${traffic}.` };
  }
  if (refusedWas > 0)
    return { tone: "fine", summary: `The server has stopped refusing connections. Churn went ${rates}.` };
  if (is > QUIET_PER_SECOND) return { tone: "warning", summary: `Churn is about the same: it went ${rates}.` };
  const [openWas, openIs] = meansOf("connectedClients").map(formatNumber);
  return {
    tone: "info",
    summary: `There was little churn before or after. Open connections went from ${openWas} to ${openIs}.`,
  };
}
