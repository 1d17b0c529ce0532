import { type Evidence, recent, stepOf } from "#lib/findings/rule.ts";
import { mean, sumOf } from "#lib/model/math.ts";
import type { Sample } from "#lib/model/sample.ts";
import { SECOND } from "#lib/model/time.ts";

export const SURGE_SECONDS = 10;

export const accepted = (sample: Sample) => sample.newConnectionsPerSecond ?? 0;
export const refused = (sample: Sample) => sample.rejectedConnectionsPerSecond ?? 0;
export const attempts = (sample: Sample) => accepted(sample) + refused(sample);

/** From the first to the last busy sample of a window. */
export function busySpan({ samples, thresholds }: Evidence, seconds: number): Sample[] {
  const window = recent(samples, "newConnectionsPerSecond", seconds);
  const isBusy = (sample: Sample) => attempts(sample) >= thresholds.churnPerSecond;
  return window.some(isBusy) ? window.slice(window.findIndex(isBusy), window.findLastIndex(isBusy) + 1) : [];
}

/** Leaves out the first sample, which covers only part of the span. NaN for a span of one. */
export const averageOver = (span: Sample[], value: (sample: Sample) => number | null) =>
  mean(span.slice(1).map((sample) => value(sample) ?? 0));

export const openedIn = (span: Sample[], { samples }: Evidence) => sumOf(span, accepted) * stepOf(samples);

/** The listed connections that were opened since `at`. */
export const openedSince = (at: number, { clients, samples }: Evidence) =>
  clients?.clients.filter(({ age }) => age !== null && age <= (clients.at - at) / SECOND + stepOf(samples)) ?? [];

/** A deploy or a warm-up opens many connections too, but keeps them. Null until there is evidence either way. */
export function areThrownAway(span: Sample[], evidence: Evidence): boolean | null {
  const { clients, samples } = evidence;
  if (openedIn(span, evidence) > 2 * Math.max(...span.map((sample) => sample.connectedClients ?? 0))) return true;
  if (!clients) return span.length * stepOf(samples) >= SURGE_SECONDS ? true : null;

  const beforeList = span.filter(({ at }) => at <= clients.at);
  if (beforeList.length < 2) return null;
  return openedIn(beforeList, evidence) > 2 * openedSince(span[0]?.at ?? 0, evidence).length;
}
