import { countIn, type HostCounts } from "#lib/connections/host-counts.ts";
import { formatDuration, formatNumber } from "#lib/model/format.ts";
import { SECOND } from "#lib/model/time.ts";
import { findCulprits, listHosts } from "./culprits.ts";
import { type Evidence, fine, type Problem, type Rule, unknown } from "./rule.ts";

const LEAST = { lists: 3, seconds: 6, size: 5 };

/** People choose round limits. A pool that has stopped at 11 has simply met its peak. */
const looksChosen = (size: number) => size >= LEAST.size && (size % 5 === 0 || size % 4 === 0);

type Plateau = { host: string; size: number; seconds: number; isDrained: boolean };

function plateauOf(host: string, now: HostCounts, { hostCounts, book, tallies }: Evidence): Plateau | null {
  const { open: size, inUse } = countIn(now, host);
  if (!looksChosen(size) || (inUse > 0 && inUse < size)) return null;
  const isDrained = inUse === 0;
  const start =
    1 +
    hostCounts.findLastIndex((counts) => countIn(counts, host).open !== size || countIn(counts, host).inUse !== inUse);
  const seconds = (now.at - (hostCounts[start]?.at ?? now.at)) / SECOND;
  if (hostCounts.length - start < LEAST.lists || seconds < LEAST.seconds - 0.5 || book.whyShared(host)) return null;

  const pool = book.clientsAt(host).filter((client) => client.class !== "by-design");
  // Churn can hold a count steady too, with ever new connections or with brief ones between the lists.
  if (pool.some(({ age }) => (age ?? 0) < seconds - 1)) return null;
  if (tallies.some(({ at, hosts }) => hosts.has(host) && at > now.at - (seconds - 2) * SECOND)) return null;
  if (!isDrained) return { host, size, seconds, isDrained };
  // A quiet service keeps one connection in use to the last. Here each newer one took over from one never returned.
  const byAge = pool.toSorted((a, b) => (a.id ?? 0) - (b.id ?? 0));
  const wasWorking = hostCounts.slice(Math.max(0, start - 3), start).some((counts) => countIn(counts, host).inUse > 0);
  const half = byAge.slice(0, size / 2);
  const newest = byAge.at(-1)?.age ?? 0;
  return wasWorking && half.every((client) => client.class !== "never-used" && client.idle > newest)
    ? { host, size, seconds, isDrained }
    : null;
}

export const poolCeiling: Rule = {
  name: "pool-ceiling",
  readsOnlyClients: true,
  needsWatching: true,
  check(evidence) {
    const { clients, hostCounts, book } = evidence;
    const now = hostCounts.at(-1);
    if (!clients || !now) return unknown(`Pools at their limit are unknown. ${evidence.clientsProblem}`);
    if (hostCounts.length < LEAST.lists) return unknown("Pools at their limit need three client lists to compare.");
    const plateaus = [...now.hosts.keys()].flatMap((host) => plateauOf(host, now, evidence) ?? []);
    if (plateaus.length === 0) return fine("No pool looks stuck at its limit.");

    const naming = {
      hostOf: ({ host }: Plateau) => host,
      describe: (host: string) => book.describe(host),
      fleetOf: ({ size }: Plateau) => `pools of ${size}`,
    };
    return findCulprits(plateaus, book, naming).map(({ name, about, parts }): Problem => {
      const { size, seconds, isDrained } = parts[0] as Plateau;
      const stuck = `exactly ${formatNumber(size)} connections`;
      return {
        // The server cannot see threads waiting, so a busy pool is only a lead.
        severity: isDrained ? "warning" : "info",
        summary: isDrained
          ? `The pool at ${name} has probably run dry: it grew to ${stuck}, leaving each behind, and has been silent for ${formatDuration(seconds)}.`
          : `The pool at ${name} may be at its limit: it has held ${stuck} for ${formatDuration(seconds)}, and uses every one every second.`,
        ...about,
        evidence: listHosts(parts.map(({ host }) => host)),
        fix: isDrained
          ? "Return each connection in a finally block, and set a finite maxWait so that callers fail instead of hanging."
          : "If its threads wait for a connection, raise maxTotal and maxIdle to peak concurrency and set a finite maxWait.",
        magnitude: size,
      };
    });
  },
};
