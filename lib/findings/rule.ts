import { AddressBook } from "#lib/connections/address-book.ts";
import type { HostCounts } from "#lib/connections/host-counts.ts";
import type { Spells } from "#lib/connections/spells.ts";
import type { Tally } from "#lib/model/churn.ts";
import type { Client, ClientList } from "#lib/model/client.ts";
import type { Check, Finding } from "#lib/model/finding.ts";
import type { Info } from "#lib/model/info.ts";
import type { KeyEvidence } from "#lib/model/key-watch.ts";
import type { CommandWindow, Metric, NodeEvent, Sample, SlowCommand } from "#lib/model/sample.ts";
import { DEFAULT_THRESHOLDS, type Thresholds } from "#lib/model/thresholds.ts";
import { SECOND } from "#lib/model/time.ts";

/** What is known of one node. Any part may be missing, and a rule that needs it then says so. Lists run oldest first. */
export type Evidence = {
  /** A paste is all there is: no more samples will come. */
  isPaste: boolean;
  thresholds: Thresholds;
  samples: Sample[];
  events: NodeEvent[];
  info: Info | null;
  /** Pasted before `info`, at a time that may be unknown. */
  earlierInfo: Info | null;
  /** Null where the server does not tell. */
  commands: CommandWindow[] | null;
  slowCommands: SlowCommand[] | null;
  timeoutSeconds: number | null;
  /** Only of seconds in which churn was traced. */
  tallies: Tally[];
  traceProblem: string | null;
  clients: ClientList | null;
  /** Why `clients` is null. */
  clientsProblem: string;
  /** Replaced whenever the client list, the labels or the thresholds change. */
  book: AddressBook;
  spells: Spells;
  hostCounts: HostCounts[];
  /** Slots that Poolglass itself holds: in no figure, but not free either. */
  ownConnections: number;
  keys?: KeyEvidence;
  /** For a cluster's primary: how its memory compares with the others'. */
  skew?: Outcome | undefined;
};

export const noEvidence = (clientsProblem: string): Evidence => ({
  isPaste: false,
  thresholds: DEFAULT_THRESHOLDS,
  samples: [],
  events: [],
  info: null,
  earlierInfo: null,
  commands: null,
  slowCommands: null,
  timeoutSeconds: null,
  tallies: [],
  traceProblem: null,
  clients: null,
  clientsProblem,
  book: new AddressBook(),
  spells: new Map(),
  hostCounts: [],
  ownConnections: 0,
});

export type Problem = Omit<Finding, "rule">;

/** Problems, or the reason why there are none. An empty list is for what is not worth a line while all is well. */
export type Outcome = Problem[] | Omit<Check, "rule">;

export type Rule = {
  name: string;
  /** A rule that reads only client lists needs running only when there is a new one. */
  readsOnlyClients?: boolean;
  /** It says nothing of a paste. */
  needsWatching?: boolean;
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

/** How long each sample stands for, in seconds. A stall stretches a few, so this is the shortest of the last ones. */
export function stepOf(samples: Sample[]): number {
  const last = samples.slice(-5);
  const steps = last.slice(1).map(({ at }, index) => (at - (last[index]?.at ?? 0)) / SECOND);
  return steps.length > 0 ? Math.min(...steps) : 1;
}

/** For how long successive lists have shown a connection in its present state. */
export function spellOf({ id }: Client, { spells, clients }: Evidence) {
  const spell = id === null ? undefined : spells.get(id);
  return spell && clients && { ...spell, seconds: (clients.at - spell.since) / SECOND };
}
