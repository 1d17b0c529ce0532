import { culpritsAmong, listHosts } from "#lib/findings/culprits.ts";
import type { Evidence, Problem } from "#lib/findings/rule.ts";
import { formatCount, formatDuration, formatNumber } from "#lib/model/format.ts";
import { median } from "#lib/model/math.ts";
import type { Sample } from "#lib/model/sample.ts";
import { SECOND } from "#lib/model/time.ts";
import { churnProblem, rateOf } from "./problem.ts";
import { accepted, areThrownAway, averageOver, busySpan, openedIn, openedSince } from "./surge.ts";

// Connections that live for seconds or minutes and are then replaced. Unlike brief ones, they show in client lists.

const LOOKS_BACK_SECONDS = 600;
const LEAST_WAVES = 3;

/** The evenly spaced waves of new connections that lead up to now. */
function findWaves(evidence: Evidence): { span: Sample[]; count: number; period: number } | null {
  const span = busySpan(evidence, LOOKS_BACK_SECONDS);
  const isBusy = (sample?: Sample) => sample !== undefined && accepted(sample) >= evidence.thresholds.churnPerSecond;
  const starts = span.filter((sample, index) => isBusy(sample) && !isBusy(span[index - 1])).map(({ at }) => at);
  const gaps = starts.slice(1).map((at, index) => (at - (starts[index] ?? 0)) / SECOND);
  const period = median(gaps.slice(-LEAST_WAVES));
  const slack = 1 + period / 10;
  const first = 1 + gaps.findLastIndex((gap) => Math.abs(gap - period) > slack);
  const sinceLast = ((evidence.samples.at(-1)?.at ?? 0) - (starts.at(-1) ?? 0)) / SECOND;
  if (starts.length - first < LEAST_WAVES || sinceLast > period + 2 * slack) return null;
  return { span: span.filter(({ at }) => at >= (starts[first] ?? 0)), count: starts.length - first, period };
}

/** Replacement in waves, or spread so evenly over a fleet that it makes a steady rate. */
export function recyclingProblems(evidence: Evidence): Problem[] {
  const { timeoutSeconds, thresholds, book } = evidence;
  const waves = findWaves(evidence);
  const span = waves?.span ?? busySpan(evidence, LOOKS_BACK_SECONDS);
  const [start, perSecond] = [span[0]?.at ?? 0, averageOver(span, accepted)];
  const isOngoing =
    (evidence.samples.at(-1)?.at ?? 0) - (span.at(-1)?.at ?? 0) <= 10 * SECOND &&
    perSecond >= thresholds.churnPerSecond;
  if (!(waves || isOngoing) || !areThrownAway(span, evidence)) return [];

  // By Little's law, these can account for the rate only if they live about this long.
  const young = openedSince(start, evidence).filter((client) => client.class !== "by-design");
  const each = waves ? openedIn(span, evidence) / waves.count : 0;
  const lifetime = Math.max(waves?.period ?? 0, 2 * median(young.map(({ age }) => age ?? 0)) || 0);
  const areListed = lifetime >= 2 && young.length >= (waves ? each : perSecond * lifetime) / 2;
  const isTimeout = Boolean(
    timeoutSeconds &&
      lifetime > timeoutSeconds / 2 &&
      young.every(({ idle }) => idle <= timeoutSeconds + 1) &&
      (waves ? waves.period >= timeoutSeconds : areListed),
  );
  // Long requests without a pool also live for seconds, but are not used again and again.
  const areUsedOnce = young.every((client) => client.class === "active" && (client.age ?? 0) - client.idle <= 1);
  if (!isTimeout && (!areListed || (!waves && areUsedOnce))) return [];

  const pace = waves
    ? `every ${formatDuration(waves.period)}, about ${formatCount(each, "connection")} are replaced`
    : `${rateOf(perSecond)} replace others about ${formatDuration(lifetime)} old`;
  const cause = isTimeout
    ? `the server's timeout of ${formatDuration(timeoutSeconds ?? 0)} closes them while they are idle`
    : timeoutSeconds === null
      ? "pool eviction, or the server's timeout, closes them"
      : "the pool evicts them";
  // The server is to blame for its timeout, whoever is cut off.
  const culprit = isTimeout
    ? undefined
    : culpritsAmong(young, book).find(({ parts }) => parts.length >= 0.8 * young.length);
  const summary = `Connections are churning${culprit ? ` at ${culprit.name}` : ""}: ${pace}, as ${cause}.`;
  const facts = [
    { label: "Average", value: `${formatNumber(perSecond)}/s` },
    ...listHosts(young.map(({ host }) => host)),
  ];
  return [
    churnProblem(isTimeout ? "server-timeout" : "eviction", perSecond, summary, { ...culprit?.about, evidence: facts }),
  ];
}
