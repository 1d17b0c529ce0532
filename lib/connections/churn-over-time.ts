import type { ChurnWindow } from "#lib/model/churn.ts";
import { maxBy, sumOf } from "#lib/model/math.ts";
import type { Series } from "#lib/model/sample.ts";
import { SECOND } from "#lib/model/time.ts";
import { largestShares } from "./churn.ts";

/** Steady churn is traced only part of the time, and a window stands for the time until the next. */
const REACH_MS = 20 * SECOND;

/** For each point, the server's own count of new connections, and the trace that says whose they were. */
export function tracedPoints({ from, stepMs, max, mean }: Series, windows: ChurnWindow[]) {
  const reach = Math.max(REACH_MS, 4 * stepMs);
  return (mean ?? max).newConnectionsPerSecond.map((rate, index) => {
    const at = from + index * stepMs + (stepMs - SECOND) / 2;
    const distance = (window: ChurnWindow) =>
      Math.max(0, at - window.at, window.at - (window.seconds - 1) * SECOND - at);
    const nearest = maxBy(windows, (window) => -distance(window));
    // A trace looks back a second at most, and says nothing of a rate far below the one that it saw.
    const applies =
      nearest &&
      (distance(nearest) <= 2 * stepMs || (distance(nearest) <= reach && (rate ?? 0) >= nearest.perSecond / 2));
    return { at, rate, trace: applies ? nearest : null };
  });
}

/** A window for each point of several nodes' series, since their own traces fall at different times. */
export function addChurn(nodes: { series: Series; churn: ChurnWindow[] }[]): ChurnWindow[] {
  if (nodes.every(({ churn }) => churn.length === 0)) return [];
  const points = nodes.flatMap(({ series, churn }) => tracedPoints(series, churn));
  return Array.from(
    Map.groupBy(points, ({ at }) => at),
    ([at, parts]) => {
      const perSecond = sumOf(parts, ({ rate }) => rate ?? 0);
      const traces = parts.flatMap(({ rate, trace }) => (rate && trace ? { ...trace, weight: rate / perSecond } : []));
      const shares = traces.flatMap(({ shares, weight }) =>
        shares.map(([name, share]) => ({ name, share: share * weight })),
      );
      const observedShare = sumOf(traces, (trace) => trace.observedShare * trace.weight);
      return { at, seconds: 1, perSecond, observedShare, shares: largestShares(shares) };
    },
  );
}
