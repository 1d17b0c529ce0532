import type { Churn, ChurnSource, ChurnWindow, HostTally, Tally } from "#lib/model/churn.ts";
import { sumOf } from "#lib/model/math.ts";
import { identityFromKey } from "./identity.ts";
import { shareOutUnseen } from "./unseen.ts";

export const emptyHostTally = (): HostTally => ({
  seen: 0,
  opened: 0,
  rechecked: 0,
  gone: 0,
  gapMs: 0,
  recheckMs: 0,
  identities: new Map(),
});

function merge(tallies: Tally[]): Map<string, HostTally> {
  const hosts = new Map<string, HostTally>();
  for (const [host, tally] of tallies.flatMap((second) => [...second.hosts])) {
    const total = hosts.getOrInsertComputed(host, emptyHostTally);
    for (const field of ["seen", "opened", "rechecked", "gone", "gapMs", "recheckMs"] as const)
      total[field] += tally[field];
    for (const [key, count] of tally.identities) total.identities.set(key, (total.identities.get(key) ?? 0) + count);
  }
  return hosts;
}

const LEAST_WATCHED = 0.25;
/** Bursts that outrun a look leave about this much unseen, of hosts whose connections last. */
const NEGLIGIBLE_SHARE = 0.1;

function clientsOf({ identities }: HostTally): ChurnSource["clients"] {
  const total = sumOf(identities.values(), (count) => count);
  return [...identities]
    .map(([key, count]) => ({ ...identityFromKey(key), share: count / total }))
    .sort((a, b) => b.share - a.share);
}

/** Shares out all the connections that the server counted, the unseen ones among the hosts with short-lived ones. */
export function estimateChurn(tallies: Tally[]): Churn {
  const hosts = merge(tallies);
  const opened = sumOf(tallies, (tally) => tally.opened);
  const seconds = sumOf(tallies, (tally) => tally.seconds);
  const blind = sumOf(tallies, (tally) => tally.blindSeconds);
  const watched = opened * Math.max(LEAST_WATCHED, 1 - blind / seconds);
  const unseen = Math.max(0, watched - sumOf(hosts.values(), (tally) => tally.opened));

  const missed = shareOutUnseen(unseen, [...hosts.values()]);
  const counts = tallies.flatMap((tally) => tally.counts);
  const estimates = [...hosts].map(([host, tally], index) => ({
    host: host as string | null,
    opened: tally.opened + (missed[index] ?? 0),
    seen: tally.seen,
    clients: clientsOf(tally),
    counts: counts.map((count) => count.get(host) ?? 0),
  }));
  const unaccounted = unseen - sumOf(missed, Number);
  if (unaccounted > NEGLIGIBLE_SHARE * watched)
    estimates.push({ host: null, opened: unaccounted, seen: 0, clients: [], counts: [] });

  const perSecond = seconds && opened / seconds;
  const total = sumOf(estimates, (estimate) => estimate.opened);
  const sources = estimates.map(({ opened: count, ...source }) => ({
    ...source,
    share: count / total,
    perSecond: (perSecond * count) / total,
  }));
  return {
    at: tallies.at(-1)?.at ?? 0,
    seconds,
    perSecond,
    observedShare: opened && Math.min(1, sumOf(hosts.values(), (tally) => tally.seen) / opened),
    sources: sources.sort((a, b) => b.share - a.share),
  };
}

const STORED_SOURCES = 8;
export const OTHER_HOSTS = "Other hosts";

/** Adds up the parts of each name, and puts the smallest together. */
export function largestShares(parts: { name: string; share: number }[]): ChurnWindow["shares"] {
  const totalOf = (some: { share: number }[]) => Math.round(sumOf(some, ({ share }) => share) * 1000) / 1000;
  const { rest = [], own = [] } = Object.groupBy(parts, ({ name }) => (name === OTHER_HOSTS ? "rest" : "own"));
  const named = [...Map.groupBy(own, ({ name }) => name)].map(([name, alike]) => ({ name, share: totalOf(alike) }));
  rest.push(...named.sort((a, b) => b.share - a.share).splice(STORED_SOURCES));
  if (rest.length > 0) named.push({ name: OTHER_HOSTS, share: totalOf(rest) });
  return named.map(({ name, share }) => [name, share]);
}

/** What is left of 1 after its shares could not be traced. */
export const toWindow = ({ sources, ...totals }: Churn, nameOf: (host: string) => string): ChurnWindow => ({
  ...totals,
  shares: largestShares(sources.flatMap(({ host, share }) => (host === null ? [] : { name: nameOf(host), share }))),
});
