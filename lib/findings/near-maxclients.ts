import { countIn } from "#lib/connections/host-counts.ts";
import { formatCount, formatNumber, formatPercent } from "#lib/model/format.ts";
import { sumOf } from "#lib/model/math.ts";
import { MINUTE } from "#lib/model/time.ts";
import { findCulprits } from "./culprits.ts";
import { type Evidence, fine, type Rule, unknown } from "./rule.ts";
import { slotsOf } from "./slots.ts";

const CRITICAL_SHARE = 0.95;
const GROWTH_MS = 30 * MINUTE;
const NAMED_HOLDERS = 5;

/** Who holds the connections: first those whose count grew, then the largest. */
function holdersOf({ book, hostCounts, clients }: Evidence) {
  const before = hostCounts.find(({ at }) => at >= (clients?.at ?? 0) - GROWTH_MS);
  const now = hostCounts.at(-1);
  const noticeable = Math.max(2, (clients?.clients.length ?? 0) / 50);
  const hosts = [...book.byHost].map(([host, held]) => ({
    host,
    held: held.length,
    growth: before && now ? countIn(now, host).open - countIn(before, host).open : 0,
  }));
  return findCulprits(hosts, book, {
    hostOf: ({ host }) => host,
    fleetOf: ({ host }) => host,
    describe: (host) => book.describe(host),
  })
    .map(({ name, about, parts }) => {
      const growth = sumOf(parts, (part) => part.growth);
      return { name, about, held: sumOf(parts, (part) => part.held), growth: growth >= noticeable ? growth : 0 };
    })
    .sort((a, b) => b.growth - a.growth || b.held - a.held);
}

const holding = ({ held, growth }: { held: number; growth: number }) =>
  `${formatNumber(held)}${growth ? `, up ${formatNumber(growth)}` : ""}`;

export const nearMaxclients: Rule = {
  name: "near-maxclients",
  check(evidence) {
    const slots = slotsOf(evidence);
    if (!slots)
      return unknown(
        "Room under maxclients is unknown: it needs the clients section of INFO, and before Redis 6.2 CONFIG GET.",
      );
    const { open, limit, free, share, links, isAssumed } = slots;
    const use = `${formatCount(open, "connection")} open of ${formatNumber(limit)} allowed${isAssumed ? " by default" : ""}`;
    if (share * 100 < evidence.thresholds.maxclientsPercent) return fine(`Room under maxclients: ${use}.`);

    const holders = holdersOf(evidence);
    const [first] = holders;
    const standsOut =
      first && (first.growth > sumOf(holders, ({ growth }) => growth) / 2 || (!first.growth && first.held > open / 2));
    const who = standsOut
      ? `; ${first.name} holds ${holding(first)}`
      : holders.length > 1
        ? `, spread over ${formatCount(evidence.book.byHost.size, "host")}`
        : "";
    return [
      {
        severity: share >= CRITICAL_SHARE ? "critical" : "warning",
        summary: `The server is ${free === 0 ? "at" : "near"} maxclients, with ${formatCount(free, "slot")} free: ${use}${who}.`,
        ...(standsOut && first.about),
        evidence: [
          { label: "In use", value: formatPercent(share) },
          ...holders.slice(0, NAMED_HOLDERS).map((holder) => ({ label: holder.name, value: holding(holder) })),
          ...(links > 0 ? [{ label: "Replica and cluster links", value: formatNumber(links) }] : []),
        ],
        fix: "Close idle connections, and size pools so that processes × maxTotal stays under maxclients, with room for a rolling deploy.",
        magnitude: open,
      },
    ];
  },
};
