import type { ClientList } from "#lib/model/client.ts";
import type { Check, Finding } from "#lib/model/finding.ts";
import type { Info } from "#lib/model/info.ts";
import type { Metric, Sample } from "#lib/model/sample.ts";
import type { Thresholds } from "#lib/model/thresholds.ts";
import { SECOND } from "#lib/model/time.ts";

/** What is known of one node. Any part may be missing, and a rule that needs it then says so. */
export type Evidence = {
  thresholds: Thresholds;
  /** Oldest first. */
  samples: Sample[];
  info: Info | null;
  clients: ClientList | null;
  /** Why `clients` is null. */
  clientsProblem: string;
  /** When each pinged connection was first seen so, by id. */
  pingedSince: Map<number, number>;
  /** Slots that Poolglass itself holds: in no figure, but not free either. */
  ownConnections: number;
};

export type Problem = Omit<Finding, "rule">;

/** Problems, never an empty list, or the reason why there are none. */
export type Outcome = Problem[] | Omit<Check, "rule">;

export type Rule = {
  name: string;
  /** A rule that reads only the client list needs running only when that changes. */
  readsOnlyClients?: boolean;
  check(evidence: Evidence): Outcome;
};

export const fine = (summary: string): Outcome => ({ outcome: "fine", summary });
export const unknown = (summary: string): Outcome => ({ outcome: "unknown", summary });

/** The latest samples that have `metric`: those of the last `seconds`, and at least three where there are so many. */
export function recent<M extends Metric>(samples: Sample[], metric: M, seconds: number) {
  const since = (samples.at(-1)?.at ?? 0) - seconds * SECOND;
  const start = Math.min(samples.findLastIndex(({ at }) => at <= since) + 1, Math.max(0, samples.length - 3));
  return samples.slice(start).filter((sample): sample is Sample & Record<M, number> => sample[metric] !== null);
}

/** How long each sample stands for, in seconds. */
export function stepOf(samples: Sample[]): number {
  const [before, last] = samples.slice(-2);
  return before && last ? (last.at - before.at) / SECOND : 1;
}
