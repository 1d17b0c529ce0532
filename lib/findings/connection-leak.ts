import { countIn, type HostCounts, isAbandoned } from "#lib/connections/host-counts.ts";
import { SEVERITIES, type Severity } from "#lib/model/finding.ts";
import { formatCount, formatDuration, formatNumber } from "#lib/model/format.ts";
import { maxBy, sumOf } from "#lib/model/math.ts";
import { SECOND } from "#lib/model/time.ts";
import { findCulprits, listHosts } from "./culprits.ts";
import { type Evidence, fine, type Problem, type Rule, unknown } from "./rule.ts";
import { slotsOf } from "./slots.ts";

/** In seconds. A fast leak shows within the first, and a slow one only within the last. */
const SPANS = [6, 15, 60, 600, 3600, 21_600];

/** Until it has lasted this long, it may be processes starting one after another. */
const SETTLED_SECONDS = 60;
const LEAST_STEPS = 8;
const URGENT_SECONDS = 600;

type Leak = { host: string; open: number; perSecond: number; seconds: number };

/** The latest counts, and earlier ones about a third, two thirds and all of `seconds` back. Oldest first. */
function checkpoints(history: HostCounts[], seconds: number): HostCounts[] {
  const now = history.at(-1)?.at ?? 0;
  const nearest = (share: number) => maxBy(history, ({ at }) => -Math.abs(now - share * seconds * SECOND - at));
  const points = [...new Set([1, 2 / 3, 1 / 3, 0].flatMap((share) => nearest(share) ?? []))];
  return points.length >= 3 && now - (points[0]?.at ?? now) >= (seconds * SECOND) / 2 ? points : [];
}

/** A pool that warms up uses what it opens, and stops. A leak's unused connections climb at every checkpoint. */
function leakOver(points: HostCounts[], host: string, least: number): Leak | null {
  const counts = points.map((point) => countIn(point, host));
  const [first, last] = [counts[0], counts.at(-1)];
  if (!first || !last) return null;
  const growth = Math.min(last.open - first.open, last.abandoned - first.abandoned);
  const climbs = (["open", "abandoned"] as const).every((field) =>
    counts.slice(1).every((count, index) => count[field] - (counts[index]?.[field] ?? 0) >= growth / 6),
  );
  const seconds = ((points.at(-1)?.at ?? 0) - (points[0]?.at ?? 0)) / SECOND;
  // A pool's first minutes are growth from nothing, and much of what it opens it goes on using.
  const isWarmingUp = growth < 0.7 * (last.open - first.open) || (first.open === 0 && seconds >= SETTLED_SECONDS / 2);
  return growth >= least && climbs && !isWarmingUp
    ? { host, open: last.open, perSecond: growth / seconds, seconds }
    : null;
}

function findLeaks({ hostCounts, thresholds, book }: Evidence, spans: HostCounts[][]): Leak[] {
  return [...(hostCounts.at(-1)?.hosts.keys() ?? [])].flatMap((host) => {
    const leak = spans.map((points) => leakOver(points, host, thresholds.leakConnections)).findLast(Boolean);
    if (!leak) return [];
    const abandoned = book.clientsAt(host).filter(isAbandoned);
    // It has stopped if nothing was abandoned for far longer than usual.
    const isGoingOn = abandoned.some((client) => client.class === "pinged" || client.idle <= 5 + 5 / leak.perSecond);
    const areWarmSpares =
      abandoned.every((client) => client.class === "never-used") && leak.seconds < SETTLED_SECONDS / 2;
    // A pool grows in a few steps, each at a record burst. A leak drips.
    const steps = new Set(abandoned.flatMap(({ age }) => (age !== null && age <= leak.seconds ? age : [])));
    const isDripping = steps.size >= Math.min(LEAST_STEPS, leak.seconds / 3);
    return isGoingOn && isDripping && !areWarmSpares ? leak : [];
  });
}

export const connectionLeak: Rule = {
  name: "connection-leak",
  readsOnlyClients: true,
  needsWatching: true,
  check(evidence) {
    const { clients, hostCounts, book } = evidence;
    if (!clients) return unknown(`Leaks are unknown. ${evidence.clientsProblem}`);
    const spans = SPANS.map((seconds) => checkpoints(hostCounts, seconds)).filter((points) => points.length > 0);
    if (spans.length === 0) return unknown("Leaks need three client lists to compare.");
    const leaks = findLeaks(evidence, spans);
    if (leaks.length === 0) return fine("No leak: no host's unused connections keep climbing.");

    const free = slotsOf(evidence)?.free;
    const secondsLeft =
      free === undefined ? Number.POSITIVE_INFINITY : free / sumOf(leaks, ({ perSecond }) => perSecond);
    const outlook = Number.isFinite(secondsLeft)
      ? `; at this rate maxclients is reached in ${formatDuration(secondsLeft)}`
      : "";
    const culprits = findCulprits(leaks, book, { hostOf: ({ host }) => host, describe: (host) => book.describe(host) });
    return culprits.map(({ name, about, parts }): Problem => {
      const perMinute = 60 * sumOf(parts, ({ perSecond }) => perSecond);
      const seconds = Math.max(...parts.map((leak) => leak.seconds));
      const isSettled = seconds >= 0.9 * SETTLED_SECONDS;
      const pace =
        perMinute < 1
          ? `${formatCount(60 * perMinute, "connection")} an hour`
          : `${formatCount(perMinute, "connection")} a minute`;
      return {
        severity: SEVERITIES[Number(isSettled) + Number(secondsLeft < URGENT_SECONDS)] as Severity,
        summary: `Connections are leaking from ${name}: ${pace} are left open and unused${outlook}.`,
        ...about,
        evidence: [
          { label: "Open", value: formatNumber(sumOf(parts, ({ open }) => open)) },
          { label: "Climbing for at least", value: formatDuration(seconds) },
          ...listHosts(parts.map(({ host }) => host)),
        ],
        fix: "Return each connection in a finally block, and build one client or pool per process. The server's timeout setting is a backstop.",
        magnitude: perMinute,
      };
    });
  },
};
